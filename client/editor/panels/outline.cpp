#include "client/editor/panels/outline.hpp"

#include "core/base/text.hpp"
#include "core/document/drawn_assets.hpp"

namespace troupe::editor {

const std::vector<Outline::Row>& Outline::rows(Workspace& workspace, const std::string& query) {
  const std::tuple inputs{query.empty() ? workspace.tree_revision() : workspace.revision(), workspace.front(), query};
  if (std::exchange(built_from_, inputs) == inputs) return rows_;
  rows_.clear();
  const auto add = [&](const Record& root, std::size_t indent) {
    query.empty() ? add_open(root, indent) : add_matches(names_.subtree(workspace, root), indent, lowered(query));
  };
  if (workspace.scene() != nullptr) query.empty() ? add_scene(workspace.stage()) : add(*workspace.scene(), 0);
  // A graph has an outline of its own, and its nodes mean nothing as rows.
  const Record* asset = workspace.scene() == nullptr ? workspace.front() : nullptr;
  if (asset != nullptr)
    asset->is("graph") || asset->is("machine") || is_effect(*asset) ? rows_.push_back({asset, 0}) : add(*asset, 0);
  rows_.emplace_back();
  for (const Record* record : workspace.model().top_level()) {
    if (record->lost() || record->kind == nullptr) add(*record, 1);
  }
  if (rows_.back().record == nullptr) rows_.pop_back();
  return rows_;
}

// What `add_open` would give, several times faster, since the stage has the tree flattened already.
void Outline::add_scene(const Stage& stage) {
  const auto items = stage.items();
  std::vector<std::size_t> open_ends;
  for (std::size_t index = 0; index < items.size();) {
    while (!open_ends.empty() && open_ends.back() <= index) open_ends.pop_back();
    if (index + 16 < items.size()) __builtin_prefetch(&items[index + 16]->end);
    const Item& item = *items[index];
    if (item.instance != nullptr) {
      index = item.end;
      continue;
    }
    rows_.push_back({item.record, open_ends.size()});
    const bool open = item.end > index + 1 && is_open(*item.record);
    if (open) open_ends.push_back(item.end);
    index = open ? index + 1 : item.end;
  }
}

void Outline::add_open(const Record& root, std::size_t indent) {
  walk(root, [&](const Record& record, std::size_t depth) {
    rows_.push_back({&record, indent + depth});
    return !record.children.empty() && is_open(record);
  });
}

void Outline::add_matches(std::span<const NameIndex::Entry> entries, std::size_t indent, const std::string& query) {
  const Kind* kind = find_kind(query);
  // The records above the present one that are not listed yet.
  std::vector<Row> unlisted;
  for (const NameIndex::Entry& entry : entries) {
    const Row row{entry.record, indent + entry.depth - entries.front().depth};
    while (!unlisted.empty() && unlisted.back().depth >= row.depth) unlisted.pop_back();
    unlisted.push_back(row);
    const bool of_kind = entry.kind != nullptr ? entry.kind == kind : entry.record->kind_name() == query;
    if (!of_kind && !names_.title(entry).contains(query)) continue;
    rows_.append_range(unlisted);
    unlisted.clear();
  }
}

void Outline::set_open(const Record& record, bool open) {
  const bool toggled = open != record.is("tilemap");
  if (toggled ? toggled_.insert(record.id).second : toggled_.erase(record.id) > 0) built_from_.reset();
}

void Outline::reveal(const Record& record) {
  for (const Record* above = record.parent; above != nullptr; above = above->parent) set_open(*above, true);
}

}  // namespace troupe::editor
