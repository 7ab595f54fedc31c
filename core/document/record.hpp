// One record of a Model: its stored keys, and where the reader has put it in the tree.
#pragma once

#include <cstdint>
#include <memory>
#include <set>

#include "core/schema/kind.hpp"
#include "core/schema/properties.hpp"

namespace troupe {

/// The `place` key. An empty `parent` is the top level.
struct Place {
  RecordId parent;
  std::string order;
  /// The scene or asset that the record was put in, where it goes if it loses its parent.
  RecordId home;

  static Place read(const Json* stored);
  Json json() const;
  friend bool operator==(const Place&, const Place&) = default;
};

/// The `deleted` key: absent, `true`, or `"undone"` when its creation was taken back.
enum class Deletion { none, deleted, undone };

/// Why a record does not stand where its `place` says.
enum class Repair { none, orphan, cycle };

class Grid;
struct Record;
struct SiblingOrder {
  bool operator()(const Record* a, const Record* b) const;
};
/// In drawing order: later ones are in front.
using Siblings = std::set<const Record*, SiblingOrder>;

struct Record {
  RecordId id;
  /// Every stored key but the cells, in canonical form.
  JsonObject values;
  /// Null unless its kind has a grid.
  std::shared_ptr<const Grid> grid;
  /// Null for a kind that this version does not know.
  const Kind* kind = nullptr;
  Place place;
  Deletion deletion = Deletion::none;
  Repair repair = Repair::none;
  /// After repairs; null at the top level.
  const Record* parent = nullptr;
  /// Those not marked as deleted.
  Siblings children;
  Siblings deleted_children;
  /// The Model's revision when `values` or `grid` last changed.
  std::uint64_t revision = 0;

  template <class T>
  auto get(const Property<T>& property) const {
    return read(values.if_contains(property.key), property);
  }
  /// The stored value if the field accepts it, else the default.
  const Json& get(const Field& field) const;
  /// `values` with the cells, for copying the whole record.
  JsonObject stored() const;
  /// The same with `place` repaired.
  JsonObject shown() const;

  std::string_view kind_name() const;
  bool is(std::string_view wanted) const { return kind != nullptr && kind->name == wanted; }
  bool is(Family family) const { return kind != nullptr && kind->family == family; }
  /// A scene, a prefab or an object.
  bool holds_objects() const { return is(Family::object) || (kind != nullptr && kind->holds_objects); }
  /// Whether a reference field may point at it.
  bool fits(const Field& reference) const;
  /// Its name, or its kind when it has none.
  std::string_view title() const;

  /// Neither it nor anything above it is deleted.
  bool live() const;
  /// Whether it is `ancestor` or stands anywhere below it.
  bool within(const Record& ancestor) const;
  /// The scene or asset that it is, or is in; null under "Lost and found".
  const Record* home() const;
  /// An object at the top level, shown under "Lost and found".
  bool lost() const { return parent == nullptr && is(Family::object); }
  /// `place` with the reader's repair applied.
  Place repaired_place() const;

  Pose pose() const;
  /// From its own coordinates to its scene's.
  Transform world() const;
};

/// Visits `root` and what is under it, but for deleted records, parents first and in drawing order. Where `visit`
/// returns false, that record's children are skipped. Needs no stack, however deep the tree.
void walk(const Record& root, const std::function<bool(const Record&, std::size_t depth)>& visit);

}  // namespace troupe
