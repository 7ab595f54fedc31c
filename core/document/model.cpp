#include "core/document/model.hpp"

#include <algorithm>

#include "core/base/hashing.hpp"
#include "core/document/grid_json.hpp"

namespace troupe {
namespace {

constexpr std::size_t remembered_changes = 4096;

/// The keys that decide where a record stands.
struct Standing {
  const Kind* kind = nullptr;
  Place place;
  Deletion deletion = Deletion::none;

  explicit Standing(const JsonObject& values) : place(Place::read(values.if_contains("place"))) {
    kind = find_kind(read(values.if_contains("kind"), Property<Text>{}));
    if (const Json* deleted = values.if_contains("deleted")) {
      if (*deleted == true) deletion = Deletion::deleted;
      if (*deleted == "undone") deletion = Deletion::undone;
    }
  }
  bool matches(const Record& record) const {
    return kind == record.kind && place == record.place && deletion == record.deletion;
  }
};

// The tree is handed out as const, but every record in it belongs to this Model.
Record* own(const Record* record) { return const_cast<Record*>(record); }

/// Moves the cells out of `values`, into the record's grid.
void take_cells(Record& record, JsonObject& values) {
  if (record.kind == nullptr || !record.kind->has_grid) return record.grid.reset();
  const auto cells = values.find(cells_key);
  if (cells == values.end() && record.grid != nullptr) return;
  auto grid = std::make_shared<Grid>(cells != values.end() ? cells_from_json(cells->value()) : Grid());
  grid->take_identity();
  record.grid = std::move(grid);
  if (cells != values.end()) values.stable_erase(cells);
}

}  // namespace

RecordId settings_id() { return RecordId("settings0000"); }

Model Model::from_json(const JsonObject& records) {
  std::vector<Write> writes;
  for (const auto& [id, values] : records) {
    if (values.is_object()) writes.push_back({RecordId(id), std::move(canonical(values).get_object())});
  }
  Model model;
  model.write(std::move(writes));
  return model;
}

const Record* Model::find(const RecordId& id) const {
  const auto found = records_.find(id);
  return found == records_.end() ? nullptr : &found->second;
}

const Record* Model::find_live(const RecordId& id) const {
  const Record* record = find(id);
  return record != nullptr && record->live() ? record : nullptr;
}

std::vector<const Record*> Model::listed(Family family) const {
  std::vector<const Record*> found;
  for (const Record* top : top_level_) {
    walk(*top, [&](const Record& record, std::size_t) {
      if (record.is(family)) found.push_back(&record);
      // A later version may keep scenes and assets in kinds of its own.
      return record.kind == nullptr || record.is(Family::folder);
    });
  }
  return found;
}

void Model::walk_live(const std::function<void(const Record&)>& visit) const {
  for (const Record* top : top_level_) {
    walk(*top, [&](const Record& record, std::size_t) {
      visit(record);
      return true;
    });
  }
}

JsonObject Model::live_json() const {
  JsonObject live;
  walk_live([&](const Record& record) { live[record.id.text()] = record.shown(); });
  return live;
}

std::string Model::hash() const {
  std::vector<const Record*> sorted;
  sorted.reserve(records_.size());
  for (const auto& [id, record] : records_) sorted.push_back(&record);
  std::ranges::sort(sorted, {}, &Record::id);
  return sha256_of_pieces([&](const auto& add) {
    for (const Record* record : sorted) add(to_text(Json(record->id.text())) + to_text(record->stored()));
  });
}

std::optional<std::vector<RecordId>> Model::changed_since(std::uint64_t revision) const {
  if (revision > revision_ || revision_ - revision > recent_.size()) return std::nullopt;
  return std::vector(recent_.end() - static_cast<std::ptrdiff_t>(revision_ - revision), recent_.end());
}

void Model::remember(const RecordId& id) {
  ++revision_;
  recent_.push_back(id);
  if (recent_.size() > remembered_changes) recent_.pop_front();
}

Siblings& Model::siblings_of(const Record& record) {
  const bool deleted = record.deletion != Deletion::none;
  if (record.parent == nullptr) return deleted ? deleted_top_level_ : top_level_;
  return deleted ? own(record.parent)->deleted_children : own(record.parent)->children;
}

void Model::write(std::vector<Write> writes) {
  // Records taken out of the tree, to be put back by `settle`.
  std::unordered_set<Record*> loose;
  const auto loosen = [&](Record& record) {
    if (!loose.insert(&record).second) return;
    siblings_of(record).erase(&record);
    record.parent = nullptr;
  };
  const auto loosen_children = [&](Record& record) {
    while (!record.children.empty()) loosen(*own(*record.children.begin()));
    while (!record.deleted_children.empty()) loosen(*own(*record.deleted_children.begin()));
  };
  if (records_.empty()) {
    records_.reserve(writes.size());
    loose.reserve(writes.size());
  }
  bool purged = false;
  for (auto& [id, values] : writes) {
    if (!id) continue;
    const auto [entry, fresh] = values ? records_.try_emplace(id) : std::pair(records_.find(id), false);
    if (entry == records_.end() || (!fresh && values == entry->second.values)) continue;
    Record* record = &entry->second;
    remember(id);
    if (!values) {
      loosen(*record);
      loosen_children(*record);
      loose.erase(record);
      repaired_.erase(id);
      records_.erase(entry);
      purged = true;
      continue;
    }
    if (fresh) {
      record->id = id;
      loose.insert(record);
    }
    if (Standing standing(*values); !standing.matches(*record)) {
      loosen(*record);
      if (standing.deletion == Deletion::undone) loosen_children(*record);
      record->kind = standing.kind;
      record->place = std::move(standing.place);
      record->deletion = standing.deletion;
    }
    take_cells(*record, *values);
    record->values = std::move(*values);
    record->revision = revision_;
  }
  if (loose.empty() && !purged) return;
  // Any change to the tree may end a repair, or close the home that it used.
  for (const RecordId& id : std::exchange(repaired_, {})) loosen(records_.at(id));
  settle(loose);
  tree_revision_ = revision_;
}

void Model::paint(const RecordId& id, const std::function<void(Grid&)>& change) {
  Record* record = own(find(id));
  if (record == nullptr || record->grid == nullptr) return;
  const std::uint64_t before = record->grid->revision();
  change(const_cast<Grid&>(*record->grid));
  if (record->grid->revision() == before) return;
  remember(id);
  record->revision = revision_;
}

// What was taken back stands outside the tree, at the top: it has no parent and is nobody's parent.
Record* Model::stated_parent(const Record& record) {
  if (record.deletion == Deletion::undone) return nullptr;
  Record* parent = own(find(record.place.parent));
  return parent != nullptr && parent->deletion != Deletion::undone ? parent : nullptr;
}

void Model::settle(std::unordered_set<Record*>& loose) {
  for (Record* record : loose) {
    const bool needs_parent = record->place.parent && record->deletion != Deletion::undone;
    record->repair = needs_parent && stated_parent(*record) == nullptr ? Repair::orphan : Repair::none;
  }
  cut_cycles(loose);
  for (Record* record : loose) {
    record->parent = record->repair == Repair::none ? stated_parent(*record) : refuge(*record);
    siblings_of(*record).insert(record);
    if (record->repair != Repair::none) repaired_.insert(record->id);
  }
}

// Every cycle holds a loose record: a new one was closed by a move, and an old one's cut was loosened.
void Model::cut_cycles(std::unordered_set<Record*>& loose) {
  std::unordered_map<const Record*, const Record*> reached_from;
  std::vector<Record*> cuts;
  for (Record* start : loose) {
    // Starting at the parent finds the same cycles, and spares noting the many records that have no children.
    Record* record = stated_parent(*start);
    while (record != nullptr && reached_from.try_emplace(record, start).second) record = stated_parent(*record);
    if (record == nullptr || reached_from[record] != start) continue;
    Record* smallest = record;
    for (Record* next = stated_parent(*record); next != record; next = stated_parent(*next)) {
      if (next->id < smallest->id) smallest = next;
    }
    cuts.push_back(smallest);
  }
  for (Record* cut : cuts) {
    if (loose.insert(cut).second) siblings_of(*cut).erase(cut);
    cut->repair = Repair::cycle;
  }
}

// Reads only stated places, never other repairs' results, so the order of repairing cannot matter.
const Record* Model::refuge(const Record& record) {
  const Record* home = find(record.place.home);
  if (home == nullptr || !(home->is(Family::scene) || home->is(Family::asset))) return nullptr;
  for (const Record* above = home; above != nullptr; above = stated_parent(*above)) {
    if (above->deletion != Deletion::none) return nullptr;
    if (above->repair != Repair::none) return above->place.home ? nullptr : home;
  }
  return home;
}

}  // namespace troupe
