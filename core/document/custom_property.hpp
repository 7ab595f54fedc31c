// The types of a team's own properties, `property/NAME`, which `propertyType/NAME` declares where JSON cannot.
#pragma once

#include "core/document/model.hpp"

namespace troupe {

struct CustomType {
  std::string_view name;
  std::string_view label;
  /// For its control. Its `initial` is what a new property holds.
  Field field;
  /// Whether a value's JSON says this type by itself.
  bool evident = false;

  /// An empty text is an unset colour or reference.
  bool accepts(const Json& value) const;
};

std::span<const CustomType> custom_types();
const CustomType* find_custom_type(std::string_view name);
/// The type that `value` has if none is declared.
const CustomType& evident_type(const Json& value);

/// The key that declares the type of the custom property `key`, which may be a tile's or an override. Empty if `key` is
/// no custom property.
std::string type_key_of(std::string_view key);
/// Null if neither the record nor its prefab declares one.
const CustomType* declared_type(const Model& model, const Record& record, std::string_view key);

}  // namespace troupe
