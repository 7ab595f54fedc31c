#include "core/schema/declaring.hpp"

#include "core/schema/drawing_properties.hpp"
#include "core/schema/game_properties.hpp"

namespace troupe::declaring {
namespace {

void set_type(Field& field, ValueType type, Json initial) {
  field.type = type;
  field.initial = std::move(initial);
}

void add_section(Kind& kind, std::string_view heading, std::vector<Field> fields) {
  for (Field& field : fields) {
    field.section = heading;
    kind.fields.push_back(std::move(field));
  }
}

}  // namespace

void describe(Field& field, bool initial) { set_type(field, ValueType::flag, initial); }
void describe(Field& field, double initial) { set_type(field, ValueType::number, initial); }
void describe(Field& field, Vec2 initial) { set_type(field, ValueType::vector, to_json(initial)); }
void describe(Field& field, Color initial) { set_type(field, ValueType::color, Json(initial.text())); }
void describe(Field& field, FileHash) { set_type(field, ValueType::file, nullptr); }
void describe(Field& field, Points) { set_type(field, ValueType::points, JsonArray()); }
void describe(Field& field, Text initial) {
  set_type(field, field.choices.empty() ? ValueType::text : ValueType::choice, Json(initial));
}
void describe(Field& field, Reference initial) {
  set_type(field, ValueType::reference, nullptr);
  field.target = initial.kind;
}
void describe(Field& field, Data initial) {
  set_type(field, ValueType::data, JsonArray());
  field.shape = initial;
}

Kind with_fields(Kind kind, std::vector<Field> own) {
  using namespace props;
  const bool object = kind.family == Family::object;
  if (kind.family != Family::settings && kind.family != Family::comment) add_section(kind, "", fields_of(name));
  if (object || kind.family == Family::scene) add_section(kind, "", fields_of(class_name));
  const bool placed = object && !kind.bare;
  if (placed) add_section(kind, "Transform", fields_of(position, rotation, scale));
  add_section(kind, object ? kind.label : "", std::move(own));
  if (placed) add_section(kind, "Appearance", fields_of(visible, locked, opacity, tint));
  if (placed) add_section(kind, "Drawing order", fields_of(z, sort_y, parallax, render_layer));
  if (placed) add_section(kind, "In the game", fields_of(anchor, ignores_pause, kept));
  return kind;
}

}  // namespace troupe::declaring
