#include "core/formats/tiled/values.hpp"

#include "core/base/text.hpp"
#include "core/formats/tiled/xml.hpp"
#include "core/schema/kind.hpp"

namespace troupe::tiled {
namespace {

std::string custom_key(std::string_view name) { return fmt::format("{}{}", custom_key_prefix, name); }

Json value_of(const Json& property, ObjectIds& ids) {
  const std::string_view type = text_at(property, "type");
  if (const auto color = type == "color" ? color_at(property, "value") : std::nullopt) return Json(color->text());
  if (type == "object") {
    const double id = number_at(property, "value");
    return Json(id == 0 ? "" : ids.of(id).text());
  }
  if (type == "list") {
    JsonArray items;
    for (const Json& item : array_at(property, "value")) items.push_back(value_of(item, ids));
    return items;
  }
  if (const auto number = parse_number(text_at(property, "value")); number && (type == "int" || type == "float"))
    return *number;
  const Json* value = member(property, "value");
  return value == nullptr ? Json("") : *value;
}

}  // namespace

std::optional<Color> color_at(const Json& object, std::string_view key) {
  std::string digits = lowered(text_at(object, key));
  if (digits.starts_with('#')) digits.erase(0, 1);
  if (digits.size() == 8) std::ranges::rotate(digits, digits.begin() + 2);
  return Color::parse('#' + digits);
}

Vec2 vector_at(const Json& object, std::string_view x, std::string_view y, Vec2 fallback) {
  return {number_at(object, x, fallback.x), number_at(object, y, fallback.y)};
}

const RecordId& ObjectIds::of(double tiled_id) { return entries_[tiled_id].id; }

RecordId ObjectIds::claim(double tiled_id) {
  Entry& entry = entries_[tiled_id];
  return std::exchange(entry.claimed, true) ? RecordId::random() : entry.id;
}

void add_properties(JsonObject& values, const Json& owner, ObjectIds& ids) {
  if (const std::string_view name = text_at(owner, "class"); !name.empty()) values[custom_key("class")] = name;
  for (const Json& property : array_at(owner, "properties")) {
    values[custom_key(text_at(property, "name"))] = value_of(property, ids);
  }
  // Before Tiled 1.2, properties were an object, with their types in another.
  for (const auto& [name, value] : object_at(owner, "properties")) {
    const Json* types = member(owner, "propertytypes");
    JsonObject property{{"type", types == nullptr ? "" : text_at(*types, name)}};
    property["value"] = value;
    values[custom_key(name)] = value_of(property, ids);
  }
}

void add_object_properties(JsonObject& values, const Json& owner, ObjectIds& ids) {
  if (const std::string_view name = text_at(owner, "type"); !name.empty()) values[custom_key("class")] = name;
  add_properties(values, owner, ids);
}

}  // namespace troupe::tiled
