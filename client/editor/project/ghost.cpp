#include "client/editor/project/ghost.hpp"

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

/// The `wanted` records after `change`, with all that they stand under or refer to.
JsonObject excerpt(const Model& now, const Change& change, std::vector<RecordId> wanted) {
  std::unordered_map<RecordId, const RecordChange*> changes;
  for (const RecordChange& record : change.records) changes[record.id] = &record;
  JsonObject records;
  while (!wanted.empty()) {
    const RecordId id = std::move(wanted.back());
    wanted.pop_back();
    const Record* record = now.find(id);
    const auto changed = changes.find(id);
    if (records.contains(id.text()) || (record == nullptr && changed == changes.end())) continue;
    const Json& values = records[id.text()] =
        values_after(record, changed != changes.end() ? changed->second : nullptr);
    wanted.push_back(Place::read(member(values, "place")).parent);
    const Kind* kind = find_kind(text_at(values, "kind"));
    if (kind == nullptr) continue;
    for (const Field& field : kind->fields) {
      if (field.type == ValueType::reference) wanted.emplace_back(text_at(values, field.key));
    }
  }
  return records;
}

}  // namespace

Ghost::Ghost(const Model& now, const Change& change) : differences_(troupe::differences(now, change)) {
  std::vector<RecordId> wanted;
  std::unordered_set<const Record*> walked;
  for (const Difference& difference : differences_) {
    wanted.push_back(difference.id);
    // A sentence names the parent or the texture that a record had.
    for (const Difference::Key& key : difference.keys) {
      if (key.before.is_string()) wanted.emplace_back(key.before.get_string());
    }
    if (!changes_a_look(difference)) continue;
    restyled_.insert(difference.id);
    const Record* top = now.find(difference.id);
    if (top == nullptr) continue;
    walk(*top, [&](const Record& record, std::size_t) {
      wanted.push_back(record.id);
      return walked.insert(&record).second;
    });
  }
  model_ = Model::from_json(excerpt(now, change, std::move(wanted)));
}

const Stage& Ghost::stage(const RecordId& scene) {
  if (std::exchange(staged_, scene) == scene) return stage_;
  stage_.update(model_, scene);
  shown_.clear();
  for (const Item* item : stage_.items()) {
    shown_.push_back(restyled_.contains(item->record->id) || (item->parent != nullptr && shown_[item->parent->index]));
  }
  return stage_;
}

}  // namespace troupe::editor
