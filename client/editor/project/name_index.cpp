#include "client/editor/project/name_index.hpp"

#include "core/base/text.hpp"

namespace troupe::editor {

bool NameIndex::is_stale(Workspace& workspace) {
  constexpr std::size_t most_compared = 64;
  const auto changed = watch_.take(workspace);
  const bool rearranged = std::exchange(tree_revision_, workspace.tree_revision()) != workspace.tree_revision();
  if (rearranged || !changed || changed->size() > most_compared) return true;
  return std::ranges::any_of(*changed, [&](const RecordId& id) {
    const auto entry = std::ranges::find(entries_, workspace.model().find(id), &Entry::record);
    return entry != entries_.end() && title(*entry) != lowered(entry->record->title());
  });
}

std::span<const NameIndex::Entry> NameIndex::entries(Workspace& workspace) {
  if (!is_stale(workspace)) return entries_;
  entries_.clear();
  text_.clear();
  for (const Record* top : workspace.model().top_level()) {
    walk(*top, [&](const Record& record, std::size_t depth) {
      const std::string_view name = record.title();
      entries_.push_back({&record, record.kind, static_cast<std::uint32_t>(depth),
                          static_cast<std::uint32_t>(text_.size()), static_cast<std::uint32_t>(name.size())});
      text_ += name;
      return true;
    });
  }
  text_ = lowered(text_);
  return entries_;
}

std::span<const NameIndex::Entry> NameIndex::subtree(Workspace& workspace, const Record& root) {
  const std::span<const Entry> all = entries(workspace);
  const auto first = std::ranges::find(all, &root, &Entry::record);
  if (first == all.end()) return {};
  return {first, std::find_if(first + 1, all.end(), [&](const Entry& entry) { return entry.depth <= first->depth; })};
}

}  // namespace troupe::editor
