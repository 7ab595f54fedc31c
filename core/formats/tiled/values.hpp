// Tiled's colours and custom properties as Troupe's values.
#pragma once

#include <map>

#include "core/schema/property.hpp"

namespace troupe::tiled {

/// From "#RRGGBB" or "#AARRGGBB", with or without the "#".
std::optional<Color> color_at(const Json& object, std::string_view key);
Vec2 vector_at(const Json& object, std::string_view x, std::string_view y, Vec2 fallback = {});

/// The record that each of a map's objects becomes, so that a property can point at one that comes later.
class ObjectIds {
 public:
  const RecordId& of(double tiled_id);
  /// The same, but a fresh id for an object that has none or shares one.
  RecordId claim(double tiled_id);

 private:
  struct Entry {
    RecordId id = RecordId::random();
    bool claimed = false;
  };
  std::map<double, Entry> entries_;
};

/// Writes the class and the properties of `owner` as "property/…" keys, over any that `values` has.
void add_properties(JsonObject& values, const Json& owner, ObjectIds& ids);
/// The same for an object or a tile, whose class most versions call its "type".
void add_object_properties(JsonObject& values, const Json& owner, ObjectIds& ids);

}  // namespace troupe::tiled
