#include "core/document/draft.hpp"

#include <algorithm>

#include "core/document/storable.hpp"

namespace troupe {
namespace {

std::optional<Json> value_of(const JsonObject& values, std::string_view key) {
  const Json* value = values.if_contains(key);
  return value != nullptr ? std::optional(*value) : std::nullopt;
}

Model::Write with_keys(const Record& record, std::vector<Draft::Key> keys) {
  Json values = record.values;
  for (auto& [key, value] : keys) {
    if (value) {
      values.get_object()[key] = std::move(*value);
    } else {
      values.get_object().erase(key);
    }
  }
  return {record.id, std::move(canonical(values).get_object())};
}

}  // namespace

Draft::Touched& Draft::touch(const RecordId& id) {
  const auto [entry, fresh] = index_.try_emplace(id, touched_.size());
  if (fresh) {
    const Record* record = model_.find(id);
    touched_.push_back({id, record != nullptr ? std::optional(record->values) : std::nullopt});
  } else if (const Record* record = model_.find(id)) {
    rework_ += 20;
    for (const auto& [key, value] : record->values) rework_ += 1 + stored_size(value) / 64;
  }
  return touched_[entry->second];
}

const Record& Draft::create(const RecordId& id, const JsonObject& values) {
  replace({{id, values}});
  return *model_.find(id);
}

void Draft::replace(std::vector<Model::Write> writes) {
  const auto moves = [&](const Model::Write& write) {
    const Record* record = model_.find(write.id);
    return record != nullptr && record->place != Place::read(write.values->if_contains("place"));
  };
  if (std::ranges::any_of(writes, moves)) write_down_repairs();
  for (auto& [id, values] : writes) {
    touch(id);
    values = std::move(canonical(std::move(*values)).get_object());
  }
  model_.write(std::move(writes));
}

void Draft::set(std::vector<Edit> edits) {
  const auto moves = [](const Edit& edit) { return std::ranges::contains(edit.keys, "place", &Key::first); };
  if (std::ranges::any_of(edits, moves)) write_down_repairs();
  std::vector<Model::Write> writes;
  for (auto& [record, keys] : edits) {
    touch(record->id);
    writes.push_back(with_keys(*record, std::move(keys)));
  }
  model_.write(std::move(writes));
}

// Otherwise, moving one member of a cycle would end the cycle and so move the member that was cut.
void Draft::write_down_repairs() {
  if (std::exchange(repairs_written_, true)) return;
  std::vector<RecordId> ids(model_.repaired().begin(), model_.repaired().end());
  std::ranges::sort(ids);
  std::vector<Model::Write> writes;
  for (const RecordId& id : ids) {
    const Record& record = *model_.find(id);
    // A deleted orphan is not on show, and should come back under its parent if both are restored.
    if (record.repair == Repair::orphan && record.deletion != Deletion::none) continue;
    writes.push_back(with_keys(record, {{"place", touch(id).repaired_place = record.repaired_place().json()}}));
  }
  model_.write(std::move(writes));
}

RecordChange Draft::difference(const Touched& touched) const {
  const JsonObject none;
  const JsonObject& before = touched.original ? *touched.original : none;
  const JsonObject& after = model_.find(touched.id)->values;
  RecordChange change{touched.id, !touched.original};
  for (const auto& [key, value] : after) {
    KeyChange entry{std::string(key), value_of(before, key), value};
    if (entry.before == entry.after) continue;
    if (key == "place" && touched.repaired_place && touched.original) {
      entry.repair = entry.after == touched.repaired_place;
      if (!entry.repair) entry.before = touched.repaired_place;
    }
    change.keys.push_back(std::move(entry));
  }
  for (const auto& [key, value] : before) {
    if (!after.contains(key)) change.keys.push_back({std::string(key), value, std::nullopt});
  }
  return change;
}

Change Draft::finish(std::string label) {
  Change change{.label = std::move(label)};
  for (const Touched& touched : touched_) {
    RecordChange record = difference(touched);
    if (record.created || !record.keys.empty()) change.records.push_back(std::move(record));
  }
  roll_back();
  const auto only_repairs = [](const RecordChange& record) {
    return !record.created && std::ranges::all_of(record.keys, &KeyChange::repair);
  };
  if (std::ranges::all_of(change.records, only_repairs)) change.records.clear();
  return change;
}

void Draft::roll_back() {
  std::vector<Model::Write> writes;
  writes.reserve(touched_.size());
  for (Touched& touched : touched_) writes.push_back({touched.id, std::move(touched.original)});
  touched_.clear();
  index_.clear();
  repairs_written_ = false;
  model_.write(std::move(writes));
}

}  // namespace troupe
