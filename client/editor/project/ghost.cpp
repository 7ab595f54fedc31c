#include "client/editor/project/ghost.hpp"

#include "core/commands/references.hpp"

namespace troupe::editor {
namespace {

bool changes_a_look(const Difference& difference) {
  const Kind* kind = find_kind(difference.kind);
  if (difference.what == Difference::What::removed) return false;
  if (difference.what != Difference::What::changed) return true;
  if (kind != nullptr && kind->family != Family::object) return false;
  return std::ranges::any_of(difference.keys, [](const Difference::Key& changed) {
    return changed.key != props::name.key && changed.key != props::locked.key &&
           !changed.key.starts_with(custom_key_prefix);
  });
}

JsonObject values_after(const Record* record, const RecordChange* change) {
  JsonObject values = record != nullptr ? record->values : JsonObject();
  if (record != nullptr && record->repair != Repair::none) values["place"] = record->repaired_place().json();
  if (change == nullptr) return values;
  for (const KeyChange& key : change->keys) {
    if (key.after) {
      values[key.key] = *key.after;
    } else {
      values.erase(key.key);
    }
  }
  return values;
}

bool only_paints(const Difference& difference) {
  return difference.what == Difference::What::changed && difference.keys.size() == 1 &&
         difference.keys.front().key == cells_key;
}

/// Gathers records as they would be after a change, with all that they stand under or refer to.
class Excerpt {
 public:
  Excerpt(const Model& now, const Change& change) : now_(now) {
    for (const RecordChange& record : change.records) {
      changes_[record.id] = &record;
      want(record.id);
    }
  }

  void want(RecordId id) { wanted_.push_back(std::move(id)); }
  /// With what is under it, and all their cells. A layer that is wanted otherwise has only those that change.
  void want_whole(const Record& top) {
    walk(top, [&](const Record& record, std::size_t) {
      if (!whole_.insert(&record).second) return false;
      if (record.grid != nullptr) records_.erase(record.id.text());
      want(record.id);
      return true;
    });
  }

  JsonObject finish() {
    while (!wanted_.empty()) {
      const RecordId id = std::move(wanted_.back());
      wanted_.pop_back();
      if (!records_.contains(id.text())) add(id);
    }
    return std::move(records_);
  }

 private:
  void add(const RecordId& id) {
    const Record* record = now_.find(id);
    const auto changed = changes_.find(id);
    const RecordChange* change = changed != changes_.end() ? changed->second : nullptr;
    if (record == nullptr && change == nullptr) return;
    Record after{id, values_after(record, change)};
    after.kind = find_kind(after.kind_name());
    if (after.kind != nullptr && after.kind->has_grid) {
      auto grid =
          whole_.contains(record) && record->grid ? std::make_shared<Grid>(*record->grid) : std::make_shared<Grid>();
      if (change != nullptr && change->cells) grid->overwrite(*change->cells);
      after.grid = std::move(grid);
    }
    records_[id.text()] = after.stored();
    want(Place::read(after.values.if_contains("place")).parent);
    for_each_reference(after, [&](std::string_view, const RecordId& named) {
      want(named);
      const Record* target = now_.find(named);
      const bool in_asset = target != nullptr && (target->is(Family::asset) || target->is(Family::part));
      if (in_asset && target->home() != nullptr) want_whole(*target->home());
    });
  }

  const Model& now_;
  std::unordered_map<RecordId, const RecordChange*> changes_;
  std::vector<RecordId> wanted_;
  std::unordered_set<const Record*> whole_;
  JsonObject records_;
};

/// The instances that show anything that `change` touches in a prefab, however deep.
std::vector<const Record*> instances_reached(const Model& now, const Change& change) {
  std::vector<const Record*> prefabs;
  std::unordered_set<const Record*> seen{nullptr};
  const auto note = [&](const Record* record) {
    const Record* home = record != nullptr ? record->home() : nullptr;
    if (seen.insert(home).second && home->is("prefab")) prefabs.push_back(home);
  };
  for (const RecordChange& changed : change.records) {
    const Record* record = now.find(changed.id);
    note(record != nullptr ? record
                           : now.find(Place::read(values_after(nullptr, &changed).if_contains("place")).parent));
  }
  std::vector<const Record*> instances;
  while (!prefabs.empty()) {
    for (const Use& use : uses_of(now, std::exchange(prefabs, {}))) {
      if (!use.user->is("instance")) continue;
      instances.push_back(use.user);
      note(use.user);
    }
  }
  return instances;
}

}  // namespace

Ghost::Ghost(const Model& now, const Change& change, Reach reach) : differences_(troupe::differences(now, change)) {
  Excerpt excerpt(now, change);
  for (const Difference& difference : differences_) {
    // A sentence names the parent or the texture that a record had.
    for (const Difference::Key& key : difference.keys) {
      if (key.before.is_string()) excerpt.want(RecordId(key.before.get_string()));
    }
    if (!changes_a_look(difference)) continue;
    restyled_.insert(difference.id);
    const Record* top = now.find(difference.id);
    if (top != nullptr && !only_paints(difference)) excerpt.want_whole(*top);
  }
  for (const Record* instance :
       reach == Reach::instances ? instances_reached(now, change) : std::vector<const Record*>()) {
    restyled_.insert(instance->id);
    excerpt.want_whole(*instance);
  }
  for (const RecordChange& record : change.records) {
    if (!record.cells || !record.cells_before) continue;
    record.cells->for_each([&](Cell cell, const Paint& paint) {
      if (paint.value == 0 && !record.cells_before->at(cell).empty()) erased_[record.id].push_back(cell);
    });
  }
  model_ = Model::from_json(excerpt.finish());
}

const Stage& Ghost::stage(const RecordId& scene, const FontSource& fonts) {
  if (!stage_.update(model_, scene, {}, fonts)) return stage_;
  shown_.clear();
  for (const Item* item : stage_.items()) {
    shown_.push_back(restyled_.contains(item->record->id) || (item->parent != nullptr && shown_[item->parent->index]));
  }
  return stage_;
}

}  // namespace troupe::editor
