// Builds Kinds from their properties. Private to the files that declare kinds.
#pragma once

#include "core/schema/kind.hpp"

namespace troupe::declaring {

void describe(Field& field, bool initial);
void describe(Field& field, double initial);
void describe(Field& field, Vec2 initial);
void describe(Field& field, Color initial);
void describe(Field& field, FileHash initial);
void describe(Field& field, Points initial);
void describe(Field& field, Text initial);
void describe(Field& field, Reference initial);
void describe(Field& field, Data initial);

template <class T>
Field field_of(const Property<T>& property) {
  Field field{.key = property.key,
              .label = property.label,
              .help = property.help,
              .range = property.range,
              .step = property.step,
              .choices = property.choices,
              .multiline = property.multiline,
              .derived = property.derived,
              .from_asset = property.from_asset,
              .only_for = property.only_for};
  describe(field, property.initial);
  return field;
}

template <class... T>
std::vector<Field> fields_of(const Property<T>&... properties) {
  return {field_of(properties)...};
}

/// `kind` with its `own` fields among those that its whole family has.
Kind with_fields(Kind kind, std::vector<Field> own);

template <class... T>
Kind kind_with(Kind kind, const Property<T>&... own) {
  return with_fields(std::move(kind), fields_of(own...));
}

// Each is defined in the file of its name.
std::vector<Kind> art_kinds();
std::vector<Kind> asset_kinds();
std::vector<Kind> game_kinds();
std::vector<Kind> graph_kinds();
std::vector<Kind> media_kinds();
std::vector<Kind> object_kinds();
std::vector<Kind> physics_kinds();
std::vector<Kind> tile_kinds();

}  // namespace troupe::declaring
