#include "core/commands/versions.hpp"

#include "core/base/text.hpp"
#include "core/commands/references.hpp"
#include "core/document/grid.hpp"

namespace troupe {
namespace {

JsonObject without_cells(const Record& record) {
  JsonObject values = record.values;
  if (record.repair != Repair::none) values["place"] = record.repaired_place().json();
  return values;
}

RecordChange difference(const Record* from, const Record& to) {
  const JsonObject before = from != nullptr ? without_cells(*from) : JsonObject();
  const JsonObject after = without_cells(to);
  RecordChange change{to.id, from == nullptr};
  for (const auto& [key, value] : after) {
    const Json* old = before.if_contains(key);
    if (old == nullptr || *old != value)
      change.keys.push_back({std::string(key), old != nullptr ? std::optional(*old) : std::nullopt, value});
  }
  for (const auto& [key, value] : before) {
    if (!after.contains(key)) change.keys.push_back({std::string(key), value, std::nullopt});
  }
  if (to.grid == nullptr) return change;
  const Grid none;
  const Grid& earlier = from != nullptr && from->grid != nullptr ? *from->grid : none;
  if (Grid cells = earlier.patch_to(*to.grid); cells.written() > 0) {
    change.cells_before = std::make_shared<const Grid>(earlier.under(cells));
    change.cells = std::make_shared<const Grid>(std::move(cells));
  }
  return change;
}

/// Goes back to an earlier version on a draft.
class Restoration {
 public:
  Restoration(Draft& draft, const Model& earlier) : draft_(draft), now_(draft.model()), earlier_(earlier) {}

  void restore_all() {
    walk_version(earlier_, [&](const Record& record) { write(record); });
    flush();
    // Only now, since a parent that has come back may hold newer records.
    for (const Record* top : now_.top_level()) {
      if (!top->is(Family::comment) && !top->is(Family::settings)) clear_newcomers(*top);
    }
    flush();
  }

  void restore(const Record& root) {
    write_with_children(root);
    need(root.parent);
    flush();
    clear_newcomers(*now_.find(root.id));
    // `restored_` grows as assets bring in others.
    for (std::size_t next = 0; next < restored_.size(); ++next) need_references(*restored_[next]);
    flush();
    // A parent that came back only to hold something brings nothing else with it.
    for (const Record* holder : holders_) {
      for (const Record* child : now_.find(holder->id)->children) {
        if (!written_.contains(child->id)) dropped_.push_back(child);
      }
    }
    flush();
  }

 private:
  void write(const Record& record) {
    if (!written_.insert(record.id).second) return;
    restored_.push_back(&record);
    const Record* present = now_.find(record.id);
    JsonObject values = record.shown();
    if (present == nullptr || present->values != values) writes_.push_back({record.id, std::move(values)});
  }

  void flush() {
    draft_.replace(std::exchange(writes_, {}));
    std::vector<Draft::Edit> edits;
    for (const Record* record : std::exchange(dropped_, {})) edits.push_back({record, {{"deleted", Json(true)}}});
    draft_.set(std::move(edits));
  }

  void write_with_children(const Record& top) {
    walk(top, [&](const Record& record, std::size_t) {
      write(record);
      return true;
    });
  }

  /// Brings back `record` and its parents, as far as they are gone.
  void need(const Record* record) {
    for (; record != nullptr && now_.find_live(record->id) == nullptr; record = record->parent) {
      if (!written_.contains(record->id)) holders_.push_back(record);
      write(*record);
    }
  }

  void need_references(const Record& record) {
    for_each_reference(record, [&](std::string_view, const RecordId& id) {
      const Record* target = earlier_.find(id);
      if (target == nullptr || !(target->is(Family::asset) || target->is(Family::part))) return;
      if (now_.find_live(id) != nullptr || written_.contains(id)) return;
      if (const Record* asset = target->home(); asset != nullptr && now_.find_live(asset->id) == nullptr)
        target = asset;
      write_with_children(*target);
      need(target->parent);
    });
  }

  /// What has come under `root` since is deleted if it is new, and else goes back to where it was.
  void clear_newcomers(const Record& root) {
    std::unordered_set<const Record*> going;
    walk(root, [&](const Record& record, std::size_t) {
      if (written_.contains(record.id)) return true;
      const Record* before = earlier_.find(record.id);
      if (before == nullptr) {
        if (!going.contains(record.parent)) dropped_.push_back(&record);
        going.insert(&record);
      } else if (before->parent == nullptr || before->parent->id != record.parent->id) {
        write(*before);
        need(before->parent);
      }
      return true;
    });
  }

  Draft& draft_;
  const Model& now_;
  const Model& earlier_;
  std::vector<Model::Write> writes_;
  std::vector<const Record*> dropped_;
  std::unordered_set<RecordId> written_;
  /// Of the earlier version: all that was written, and the parents among it that were only needed.
  std::vector<const Record*> restored_;
  std::vector<const Record*> holders_;
};

}  // namespace

void walk_version(const Model& model, const std::function<void(const Record&)>& visit) {
  for (const Record* top : model.top_level()) {
    walk(*top, [&](const Record& record, std::size_t) {
      if (!record.is(Family::comment)) visit(record);
      return !record.is(Family::comment);
    });
  }
}

JsonObject version_of(const Model& model) {
  JsonObject records;
  walk_version(model, [&](const Record& record) { records[record.id.text()] = record.shown(); });
  return records;
}

Change change_between(const Model& from, const Model& to) {
  Change change;
  walk_version(to, [&](const Record& record) {
    const Record* before = from.find_live(record.id);
    const bool alike = before != nullptr && before->values == record.values && before->repair == record.repair;
    if (alike && record.grid == nullptr) return;
    if (RecordChange entry = difference(before, record); entry.edits()) change.records.push_back(std::move(entry));
  });
  walk_version(from, [&](const Record& record) {
    const bool with_parent = record.parent != nullptr && to.find_live(record.parent->id) == nullptr;
    if (to.find_live(record.id) != nullptr || with_parent) return;
    // The kind and name stay as they are, and are there for a reader that has only `to`.
    const Json kind(record.kind_name());
    const Json name(record.get(props::name));
    change.records.push_back(
        {record.id,
         false,
         {{"deleted", std::nullopt, Json(true)}, {"kind", kind, kind, true}, {"name", name, name, true}}});
  });
  return change;
}

Result<Change> try_restore(Document& document, const Model& earlier, const RecordId& root, std::string label) {
  const Record* top = earlier.find_live(root);
  if (root && top == nullptr) return fail("That version has no record {}.", in_quotes(root.text()));
  Draft draft = document.draft();
  Restoration restoration(draft, earlier);
  top != nullptr ? restoration.restore(*top) : restoration.restore_all();
  return draft.finish(std::move(label));
}

std::vector<const Record*> trash_of(const Model& model) {
  std::vector<const Record*> trash;
  for (const auto& [id, record] : model.records()) {
    const bool own_mark = record.deletion == Deletion::deleted && (record.parent == nullptr || record.parent->live());
    if (own_mark && !record.is(Family::comment)) trash.push_back(&record);
  }
  std::ranges::sort(trash, {}, [](const Record* record) {
    return std::tuple(record->is(Family::object), record->title(), std::string_view(record->id.text()));
  });
  return trash;
}

std::vector<RecordId> marked_records(const Model& model) {
  std::vector<RecordId> marked;
  for (const auto& [id, record] : model.records()) {
    if (record.deletion != Deletion::none) marked.push_back(id);
  }
  return marked;
}

Change purge_of(const Model& model, std::span<const RecordId> marked, std::string label) {
  std::vector<const Record*> open;
  for (const RecordId& id : marked) {
    const Record* record = model.find(id);
    if (record != nullptr && record->deletion != Deletion::none) open.push_back(record);
  }
  Change change{.label = std::move(label)};
  std::unordered_set<const Record*> seen;
  while (!open.empty()) {
    const Record* record = open.back();
    open.pop_back();
    if (!seen.insert(record).second) continue;
    change.purged.push_back(record->id);
    open.append_range(record->children);
    open.append_range(record->deleted_children);
  }
  return change;
}

}  // namespace troupe
