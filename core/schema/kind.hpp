// The kinds of record, each with its properties in a form that code can walk without knowing their types.
#pragma once

#include <span>
#include <vector>

#include "core/schema/property.hpp"

namespace troupe {

enum class ValueType { flag, number, vector, color, text, choice, reference, file, points, data };

/// A Property with its type erased.
struct Field {
  ValueType type = ValueType::text;
  std::string_view key;
  std::string_view label;
  std::string_view help;
  /// The inspector heading that it stands under.
  std::string_view section;
  Json initial;
  Range range;
  double step = 1;
  std::span<const std::string_view> choices;
  /// For a reference, the kind that it points at; empty for any.
  std::string_view target;
  /// For data.
  Data shape;
  bool multiline = false;
  bool derived = false;
  bool from_asset = false;
  Condition only_for;

  bool accepts(const Json& value) const;
  /// What `accepts` wants, as in "a number from 0 to 1".
  std::string expectation() const;
};

/// What a kind is for, which decides where it may stand in the tree.
enum class Family { settings, scene, asset, object, comment, folder, part };

struct Kind {
  std::string_view name;
  std::string_view label;
  Family family;
  std::string_view help;
  /// Typical `values` for `create`, as JSON text. Empty for a kind that `create` does not make.
  std::string_view example;
  /// For a part, such as a frame: the kind that it stands under.
  std::string_view part_of;
  /// A reference to that kind may point at this one too, as a sprite's texture may be a frame.
  std::string_view stands_for;
  /// For a scene or an asset: whether objects stand under it.
  bool holds_objects = false;
  /// Whether it has cells, under the key `cells_key`.
  bool has_grid = false;
  /// For an object that only acts on the one above it, such as a behaviour: it has no transform and no appearance.
  bool bare = false;
  /// Keys that start with one of these follow from other records, as a node's ports do, so no field describes them.
  std::span<const std::string_view> open_prefixes;
  std::vector<Field> fields;
  /// What it can say about each tile, under the keys `tile/COLUMN,ROW/KEY`.
  std::vector<Field> tile_fields;

  /// Also for the key of a tile. The field's own `key` is then only the last part.
  const Field* field(std::string_view key) const;
};

std::span<const Kind> all_kinds();
const Kind* find_kind(std::string_view name);

/// Keys that start with this hold a team's own values, of any shape, on a record of any kind.
inline constexpr std::string_view custom_key_prefix = "property/";
/// `propertyType/NAME` says what `property/NAME` holds, where its JSON cannot: a colour, say, or a reference.
inline constexpr std::string_view custom_type_prefix = "propertyType/";
/// Where an importer notes what it needs to find a record again, or to write it back as it was.
inline constexpr std::string_view source_key_prefix = "source/";
inline constexpr std::string_view cells_key = "cells";

/// The two ends of a key `tile/COLUMN,ROW/KEY`.
struct TileKey {
  std::string_view tile;
  std::string_view key;
  static std::optional<TileKey> parse(std::string_view whole);
};

/// Whether a record of `kind`, or one of its tiles, takes any value under this key.
bool is_free_key(const Kind* kind, std::string_view key);

/// Whether a key says what and where a record is. Such a key has commands of its own, and is no property.
constexpr bool is_structural(std::string_view key) { return key == "kind" || key == "place" || key == "deleted"; }

}  // namespace troupe
