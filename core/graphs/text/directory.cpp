#include "core/graphs/text/directory.hpp"

#include "core/document/drawn_assets.hpp"

namespace troupe::graphs::text {
namespace {

bool is_of(const Record& record, const Type& type) {
  return type.sort == Sort::object ? record.is(Family::object) : record.fits({.target = type.kind});
}

std::string qualified(const Record& part) { return fmt::format("{}.{}", part.parent->title(), part.title()); }

}  // namespace

Directory::Directory(const Model& model, const Record& own)
    : model_(model), own_(own.is("state") && own.parent != nullptr ? *own.parent : own) {}

const Directory::Index& Directory::index_for(const Type& type) {
  std::optional<Index>& index = type.sort == Sort::object ? objects_ : assets_;
  if (index) return *index;
  index.emplace();
  if (type.sort == Sort::object) {
    model_.walk_live([&](const Record& record) {
      ++reads_;
      if (record.is(Family::object) && !record.get(props::name).empty()) index->emplace(record.title(), &record);
    });
    return *index;
  }
  for (const Record* scene : model_.listed(Family::scene)) index->emplace(scene->title(), scene);
  for (const Record* asset : model_.listed(Family::asset)) {
    index->emplace(asset->title(), asset);
    const bool private_parts = asset != &own_ && (asset->is("graph") || asset->is("machine") || is_effect(*asset));
    for (const Record* part : asset->children) {
      if (!part->is(Family::part) || part->is("node") || part->get(props::name).empty()) continue;
      index->emplace(qualified(*part), part);
      if (!private_parts) index->emplace(part->title(), part);
    }
    reads_ += asset->children.size() / 8;
  }
  reads_ += index->size();
  return *index;
}

std::vector<const Record*> Directory::find(const Type& type, std::string_view name) {
  if (const Record* by_id = model_.find_live(RecordId(name)); by_id != nullptr && is_of(*by_id, type)) return {by_id};
  std::vector<const Record*> found;
  const auto [begin, end] = index_for(type).equal_range(name);
  for (const auto& entry : std::ranges::subrange(begin, end)) {
    if (is_of(*entry.second, type)) found.push_back(entry.second);
  }
  const auto narrow = [&](const auto& preferred) {
    if (std::ranges::any_of(found, preferred)) std::erase_if(found, std::not_fn(preferred));
  };
  narrow([&](const Record* record) { return record->parent == &own_; });
  narrow([&](const Record* record) { return record->is(type.kind); });
  return found;
}

std::string Directory::name_of(const Type& type, const Record& record) {
  const std::vector alone{&record};
  if (!record.live() || find(type, record.title()) == alone) return std::string(record.title());
  if (record.parent != nullptr && find(type, qualified(record)) == alone) return qualified(record);
  return record.id.text();
}

std::vector<std::string_view> Directory::names(const Type& type) {
  std::vector<std::string_view> found;
  for (const auto& [name, record] : index_for(type)) {
    if (is_of(*record, type) && (found.empty() || found.back() != name)) found.emplace_back(name);
  }
  return found;
}

std::string_view label_stem(std::string_view kind) { return kind.starts_with("on_") ? kind.substr(3) : kind; }

}  // namespace troupe::graphs::text
