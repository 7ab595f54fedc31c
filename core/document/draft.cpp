#include "core/document/draft.hpp"

#include <algorithm>

#include "core/document/grid_json.hpp"
#include "core/document/storable.hpp"
#include "core/document/writing.hpp"

namespace troupe {
namespace {

std::optional<Json> stored_value(const JsonObject& values, std::string_view key) {
  const Json* value = values.if_contains(key);
  return value != nullptr ? std::optional(*value) : std::nullopt;
}

Model::Write with_keys(const Record& record, std::span<const Draft::Key> keys) {
  JsonObject values = record.values;
  for (const auto& [key, value] : keys) {
    if (value) {
      values.insert_or_assign(key, canonical(*value));
    } else {
      values.stable_erase(key);
    }
  }
  if (std::ranges::is_sorted(values, {}, [](const auto& entry) { return std::string_view(entry.key()); }))
    return {record.id, std::move(values)};
  return {record.id, std::move(canonical(std::move(values)).get_object())};
}

/// Adds to `keys`, which are sorted, those that it lacks and in which the two differ.
void note_replaced(std::vector<KeyChange>& keys, const JsonObject& before, const JsonObject& after) {
  const auto known = static_cast<std::ptrdiff_t>(keys.size());
  const auto note = [&](std::string_view key) {
    if (!std::ranges::binary_search(keys.begin(), keys.begin() + known, key, std::less(), &KeyChange::key))
      keys.push_back({std::string(key), stored_value(before, key)});
  };
  for (const auto& [key, value] : before) {
    // The Model takes this key away from a record that gets a grid.
    if (const Json* next = after.if_contains(key);
        next == nullptr || *next != value || std::string_view(key) == cells_key)
      note(key);
  }
  for (const auto& entry : after) {
    if (!before.contains(entry.key())) note(entry.key());
  }
  std::ranges::sort(keys.begin() + known, keys.end(), {}, &KeyChange::key);
  std::ranges::inplace_merge(keys, keys.begin() + known, {}, &KeyChange::key);
}

/// A record that was moved after its repair goes back to where it was shown.
void note_repair(RecordChange& change, const Json& repaired_place) {
  const auto place = std::ranges::find(change.keys, "place", &KeyChange::key);
  if (change.created || place == change.keys.end() || !place->after) return;
  place->repair = place->after == repaired_place;
  if (!place->repair) place->before = repaired_place;
}

std::shared_ptr<const Grid> unstamped(const Grid& patch) {
  if (patch.written() == 0) return nullptr;
  return std::make_shared<const Grid>(patch.repainted([](std::string&, Paint& paint) { paint.stamp = {}; }));
}

/// Paint on paint of the same value is kept too, so that undoing the lower stroke leaves the upper one whole.
void note_cells(RecordChange& change, const Grid& after, const Grid& earlier) {
  const Grid before =
      earlier.under(after).filtered([](Cell, const Paint& paint) { return paint.value != 0 || paint.stroke != 0; });
  if (before.patch_to(after).written() == 0) return;
  change.cells = unstamped(after);
  change.cells_before = unstamped(before);
}

}  // namespace

RecordChange& Draft::touch(const RecordId& id) {
  const auto [entry, fresh] = index_.try_emplace(id, touched_.size());
  const Record* record = model_.find(id);
  if (fresh) {
    touched_.push_back({id, record == nullptr});
    if (record != nullptr && record->grid != nullptr) canvases_[id].grid = record->grid;
  } else if (record != nullptr) {
    rework_ += 20;
    for (const auto& [key, value] : record->values) rework_ += 1 + stored_size(value) / 64;
  }
  return touched_[entry->second];
}

Model::Write Draft::noted(Model::Write write) {
  RecordChange& change = touch(write.id);
  if (!change.created) note_replaced(change.keys, model_.find(write.id)->values, *write.values);
  return write;
}

std::vector<const Record*> Draft::touched() const {
  std::vector<const Record*> records;
  for (const RecordChange& change : touched_) {
    if (const Record* record = model_.find(change.id)) records.push_back(record);
  }
  return records;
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
  std::vector<std::pair<RecordId, Grid>> grids;
  write_in_parts(model_, writes.size(), [&](std::size_t index) {
    auto [id, values] = std::move(writes[index]);
    const Kind* kind = find_kind(read(values->if_contains("kind"), Property<Text>{}));
    if (const Json* cells = kind != nullptr && kind->has_grid ? values->if_contains(cells_key) : nullptr) {
      grids.emplace_back(id, cells_from_json(*cells));
      values->erase(cells_key);
    }
    return noted({std::move(id), std::move(canonical(std::move(*values)).get_object())});
  });
  for (const auto& [id, wanted] : grids) {
    if (const Record* record = model_.find(id)) paint(*record, record->grid->patch_to(wanted));
  }
}

void Draft::paint(const Record& record, const Grid& patch) {
  if (record.grid == nullptr || patch.written() == 0) return;
  touch(record.id);
  // A grid that this draft made goes when it is rolled back.
  if (const auto canvas = canvases_.find(record.id); canvas != canvases_.end() && canvas->second.grid == record.grid) {
    std::shared_ptr<Grid>& painted_over = canvas->second.painted_over;
    Grid covered = record.grid->under(patch);
    if (painted_over == nullptr) {
      painted_over = std::make_shared<Grid>(std::move(covered));
    } else {
      painted_over->overwrite(covered.filtered([&](Cell cell, const Paint&) { return !painted_over->written(cell); }));
    }
  }
  rework_ += patch.written() / 16 + patch.chunks().size() * 4;
  model_.paint(record.id, [&](Grid& grid) { grid.overwrite(patch); });
}

void Draft::set(std::vector<Edit> edits) {
  const auto moves = [](const Edit& edit) { return std::ranges::contains(edit.keys, "place", &Key::first); };
  if (std::ranges::any_of(edits, moves)) write_down_repairs();
  write_in_parts(model_, edits.size(),
                 [&](std::size_t index) { return noted(with_keys(*edits[index].record, edits[index].keys)); });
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
    const Key place{"place", repaired_places_[id] = record.repaired_place().json()};
    writes.push_back(noted(with_keys(record, std::span(&place, 1))));
  }
  model_.write(std::move(writes));
}

void Draft::note_outcome(RecordChange& change) const {
  const Record& record = *model_.find(change.id);
  if (change.created) {
    change.keys.reserve(record.values.size());
    for (const auto& [key, value] : record.values) change.keys.push_back({std::string(key), {}, value});
  } else {
    for (KeyChange& key : change.keys) key.after = stored_value(record.values, key.key);
    std::erase_if(change.keys, [](const KeyChange& key) { return key.before == key.after; });
    std::ranges::stable_partition(change.keys, [](const KeyChange& key) { return key.after.has_value(); });
  }
  if (record.grid == nullptr) return;
  const auto canvas = canvases_.find(change.id);
  if (canvas == canvases_.end()) return note_cells(change, Grid().patch_to(*record.grid), Grid());
  const auto& [grid, painted_over] = canvas->second;
  if (grid != record.grid) return note_cells(change, grid->patch_to(*record.grid), *grid);
  if (painted_over != nullptr) note_cells(change, grid->under(*painted_over), *painted_over);
}

Change Draft::finish(std::string label) {
  for (RecordChange& record : touched_) note_outcome(record);
  restore_model();
  for (const auto& [id, place] : std::exchange(repaired_places_, {})) note_repair(touched_[index_.at(id)], place);
  Change change{.label = std::move(label), .records = std::exchange(touched_, {})};
  index_ = {};
  repairs_written_ = false;
  std::erase_if(change.records, [](const RecordChange& record) { return !record.edits() && record.keys.empty(); });
  if (std::ranges::none_of(change.records, &RecordChange::edits)) change.records.clear();
  change.records.shrink_to_fit();
  return change;
}

void Draft::restore_model() {
  // The last first, so that a new record goes before the parent that was made for it.
  write_in_parts(model_, touched_.size(), [&](std::size_t index) -> Model::Write {
    const RecordChange& change = touched_[touched_.size() - 1 - index];
    if (change.created) return {change.id};
    std::vector<Key> keys;
    for (const KeyChange& key : change.keys) keys.emplace_back(key.key, key.before);
    return with_keys(*model_.find(change.id), keys);
  });
  for (const auto& [id, canvas] : std::exchange(canvases_, {})) {
    model_.paint(id, [&](Grid& grid) {
      if (&grid != canvas.grid.get()) grid.overwrite(*canvas.grid);
      if (canvas.painted_over != nullptr) grid.overwrite(*canvas.painted_over);
    });
  }
}

}  // namespace troupe
