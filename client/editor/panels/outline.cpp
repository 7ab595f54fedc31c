#include "client/editor/panels/outline.hpp"

#include "core/base/text.hpp"

namespace troupe::editor {

const std::vector<Outline::Row>& Outline::rows(Workspace& workspace, const std::string& query) {
  const std::tuple inputs{query.empty() ? workspace.tree_revision() : workspace.revision(), workspace.scene(), query};
  if (std::exchange(built_from_, inputs) == inputs) return rows_;
  rows_.clear();
  const auto add = [&](const Record& root, std::size_t indent) {
    query.empty() ? add_open(root, indent) : add_matches(root, indent, lowered(query));
  };
  if (workspace.scene() != nullptr) add(*workspace.scene(), 0);
  rows_.emplace_back();
  for (const Record* record : workspace.model().top_level()) {
    if (record->lost() || record->kind == nullptr) add(*record, 1);
  }
  if (rows_.back().record == nullptr) rows_.pop_back();
  return rows_;
}

void Outline::add_open(const Record& root, std::size_t indent) {
  walk(root, [&](const Record& record, std::size_t depth) {
    rows_.push_back({&record, indent + depth});
    return !record.children.empty() && is_open(record);
  });
}

void Outline::add_matches(const Record& root, std::size_t indent, const std::string& query) {
  // The records above the present one that are not listed yet.
  std::vector<Row> unlisted;
  walk(root, [&](const Record& record, std::size_t depth) {
    while (!unlisted.empty() && unlisted.back().depth >= indent + depth) unlisted.pop_back();
    unlisted.push_back({&record, indent + depth});
    if (lowered(record.title()).contains(query) || record.kind_name() == query) {
      rows_.append_range(unlisted);
      unlisted.clear();
    }
    return true;
  });
}

void Outline::set_open(const Record& record, bool open) {
  if (open ? open_.insert(record.id).second : open_.erase(record.id) > 0) built_from_.reset();
}

void Outline::reveal(const Record& record) {
  for (const Record* above = record.parent; above != nullptr; above = above->parent) set_open(*above, true);
}

}  // namespace troupe::editor
