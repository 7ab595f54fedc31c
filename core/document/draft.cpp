#include "core/document/draft.hpp"

#include <algorithm>

#include "core/document/grid_json.hpp"
#include "core/document/storable.hpp"

namespace troupe {
namespace {

std::optional<Json> stored_value(const JsonObject& values, std::string_view key) {
  const Json* value = values.if_contains(key);
  return value != nullptr ? std::optional(*value) : std::nullopt;
}

Model::Write with_keys(const Record& record, std::vector<Draft::Key> keys) {
  JsonObject values = record.values;
  bool in_order = true;
  for (auto& [key, value] : keys) {
    if (value) {
      in_order = !values.insert_or_assign(key, canonical(*value)).second && in_order;
    } else {
      values.stable_erase(key);
    }
  }
  return {record.id, in_order ? std::move(values) : std::move(canonical(std::move(values)).get_object())};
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

Draft::Touched& Draft::touch(const RecordId& id) {
  const auto [entry, fresh] = index_.try_emplace(id, touched_.size());
  if (fresh) {
    const Record* record = model_.find(id);
    touched_.push_back({id, record != nullptr ? std::optional(record->values) : std::nullopt});
    if (record != nullptr) touched_.back().grid = record->grid;
  } else if (const Record* record = model_.find(id)) {
    rework_ += 20;
    for (const auto& [key, value] : record->values) rework_ += 1 + stored_size(value) / 64;
  }
  return touched_[entry->second];
}

std::vector<const Record*> Draft::touched() const {
  std::vector<const Record*> records;
  for (const Touched& touched : touched_) {
    if (const Record* record = model_.find(touched.id)) records.push_back(record);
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
  for (auto& [id, values] : writes) {
    touch(id);
    const Kind* kind = find_kind(read(values->if_contains("kind"), Property<Text>{}));
    if (const Json* cells = kind != nullptr && kind->has_grid ? values->if_contains(cells_key) : nullptr) {
      grids.emplace_back(id, cells_from_json(*cells));
      values->erase(cells_key);
    }
    values = std::move(canonical(std::move(*values)).get_object());
  }
  model_.write(std::move(writes));
  for (const auto& [id, wanted] : grids) {
    if (const Record* record = model_.find(id)) paint(*record, record->grid->patch_to(wanted));
  }
}

void Draft::paint(const Record& record, const Grid& patch) {
  if (record.grid == nullptr || patch.written() == 0) return;
  Touched& touched = touch(record.id);
  // A grid that this draft made goes when it is rolled back.
  if (record.grid == touched.grid) {
    Grid covered = record.grid->under(patch);
    if (touched.painted_over == nullptr) {
      touched.painted_over = std::make_shared<Grid>(std::move(covered));
    } else {
      touched.painted_over->overwrite(
          covered.filtered([&](Cell cell, const Paint&) { return !touched.painted_over->written(cell); }));
    }
  }
  rework_ += patch.written() / 16 + patch.chunks().size() * 4;
  model_.paint(record.id, [&](Grid& grid) { grid.overwrite(patch); });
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
    if (const Json* earlier = before.if_contains(key); earlier != nullptr && *earlier == value) continue;
    KeyChange entry{std::string(key), stored_value(before, key), value};
    if (key == "place" && touched.repaired_place && touched.original) {
      entry.repair = entry.after == touched.repaired_place;
      if (!entry.repair) entry.before = touched.repaired_place;
    }
    change.keys.push_back(std::move(entry));
  }
  for (const auto& [key, value] : before) {
    if (!after.contains(key)) change.keys.push_back({std::string(key), value, std::nullopt});
  }
  const Grid* grid = model_.find(touched.id)->grid.get();
  if (grid != nullptr && grid != touched.grid.get()) {
    note_cells(change, touched.grid != nullptr ? touched.grid->patch_to(*grid) : Grid().patch_to(*grid),
               touched.grid != nullptr ? *touched.grid : Grid());
  } else if (grid != nullptr && touched.painted_over != nullptr) {
    note_cells(change, grid->under(*touched.painted_over), *touched.painted_over);
  }
  return change;
}

Change Draft::finish(std::string label) {
  Change change{.label = std::move(label)};
  change.records.reserve(touched_.size());
  for (const Touched& touched : touched_) {
    RecordChange record = difference(touched);
    if (record.edits() || !record.keys.empty()) change.records.push_back(std::move(record));
  }
  roll_back();
  if (std::ranges::none_of(change.records, &RecordChange::edits)) change.records.clear();
  return change;
}

void Draft::roll_back() {
  std::vector<Model::Write> writes;
  writes.reserve(touched_.size());
  for (Touched& touched : touched_) writes.push_back({touched.id, std::move(touched.original)});
  model_.write(std::move(writes));
  for (const Touched& touched : touched_) {
    if (touched.grid == nullptr && touched.painted_over == nullptr) continue;
    model_.paint(touched.id, [&](Grid& grid) {
      if (touched.grid != nullptr && &grid != touched.grid.get()) grid.overwrite(*touched.grid);
      if (touched.painted_over != nullptr) grid.overwrite(*touched.painted_over);
    });
  }
  touched_.clear();
  index_.clear();
  repairs_written_ = false;
}

}  // namespace troupe
