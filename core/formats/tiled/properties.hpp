// Tiled's custom properties as Troupe's, and back. Where `propertyType/NAME` cannot say all of a property's type, as
// for a class, a list or an enum, `source/property/NAME` has its form: `{"type", "propertytype", "members", "items"}`,
// and "default" where the value only came from a class or a tile.
#pragma once

#include <functional>
#include <map>

#include "core/base/id.hpp"
#include "core/base/json.hpp"

namespace troupe::tiled {

/// The classes of a Tiled project, by name.
using PropertyTypes = std::map<std::string, Json, std::less<>>;

struct PropertyReader {
  const PropertyTypes& types;
  /// The record of the object with this id in the map; empty if there is none. Null outside a map.
  std::function<RecordId(double id)> object;

  /// Writes the properties of `owner` under `prefix`, over any that `values` has. `inherited` marks them as defaults.
  void add(JsonObject& values, const Json& owner, std::string_view prefix = {}, bool inherited = false) const;
  /// The same for the members of a project's class, as defaults.
  void add_class(JsonObject& values, std::string_view name, std::string_view prefix = {}) const;
};

/// That of an object or a tile, which most versions of Tiled call its "type".
std::string_view class_of(const Json& object);

struct PropertyWriter {
  /// For a reference: the id of the object in the map, or else text that stands for the record. Null for no record.
  std::function<Json(const RecordId& id)> object;

  /// The properties under `prefix` in order of name, as `{"name", "type", "propertytype", "value"}`. The value of a
  /// list or a class is a list of the same.
  JsonArray list(const JsonObject& values, std::string_view prefix = {}) const;
};

}  // namespace troupe::tiled
