#include "client/editor/project/selection.hpp"

#include <algorithm>

namespace troupe::editor {

void Selection::set(std::vector<RecordId> ids) {
  if (ids == ids_) return;
  members_.clear();
  members_.reserve(ids.size());
  std::erase_if(ids, [&](const RecordId& id) { return !members_.insert(id).second; });
  ids_ = std::move(ids);
  ++version_;
}

void Selection::toggle(const RecordId& id) {
  std::vector<RecordId> ids = ids_;
  if (std::erase(ids, id) == 0) ids.push_back(id);
  set(std::move(ids));
}

std::vector<const Record*> Selection::top_objects(const Model& model) const {
  // Each with its ancestors, outermost first, which is what drawing order compares.
  std::vector<std::vector<const Record*>> paths;
  for (const RecordId& id : ids_) {
    const Record* record = model.find_live(id);
    if (record == nullptr || !is_object(*record)) continue;
    std::vector<const Record*> path{record};
    const Record* above = record->parent;
    for (; above != nullptr && !(is_object(*above) && contains(above->id)); above = above->parent)
      path.push_back(above);
    if (above == nullptr) paths.emplace_back(path.rbegin(), path.rend());
  }
  std::ranges::sort(
      paths, [](const auto& a, const auto& b) { return std::ranges::lexicographical_compare(a, b, SiblingOrder{}); });
  std::vector<const Record*> records;
  records.reserve(paths.size());
  for (const auto& path : paths) records.push_back(path.back());
  return records;
}

}  // namespace troupe::editor
