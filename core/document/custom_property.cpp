#include "core/document/custom_property.hpp"

#include "core/document/prefab.hpp"

namespace troupe {
namespace {

std::vector<CustomType> declare_types() {
  constexpr Range any{-1e300, 1e300};
  const Data list{[](const Json& value) { return value.is_array(); }, "a list"};
  const Data object{[](const Json& value) { return value.is_object(); }, "an object"};
  return {{"text", "Text", {.type = ValueType::text, .initial = Json("")}, true},
          {"number", "Number", {.type = ValueType::number, .initial = 0.0, .range = any, .step = 0.05}, true},
          {"int", "Whole number", {.type = ValueType::number, .initial = 0.0, .range = any, .step = 0.25}},
          {"flag", "Flag", {.type = ValueType::flag, .initial = false}, true},
          {"color", "Colour", {.type = ValueType::color, .initial = Json("#ffffff")}},
          {"vector", "Vector", {.type = ValueType::vector, .initial = to_json(Vec2{})}},
          {"reference", "Reference", {.type = ValueType::reference, .initial = Json("")}},
          {"file", "File path", {.type = ValueType::text, .initial = Json("")}},
          {"list", "List", {.type = ValueType::data, .initial = JsonArray(), .shape = list}, true},
          {"object", "Object", {.type = ValueType::data, .initial = JsonObject(), .shape = object}, true}};
}

}  // namespace

bool CustomType::accepts(const Json& value) const {
  if (name == "color" && value == "") return true;
  return field.accepts(value) && (name != "int" || *as_number(&value) == std::floor(*as_number(&value)));
}

std::span<const CustomType> custom_types() {
  static const std::vector<CustomType> types = declare_types();
  return types;
}

const CustomType* find_custom_type(std::string_view name) {
  const auto found = std::ranges::find(custom_types(), name, &CustomType::name);
  return found == custom_types().end() ? nullptr : &*found;
}

const CustomType& evident_type(const Json& value) {
  const auto found =
      std::ranges::find_if(custom_types(), [&](const CustomType& type) { return type.evident && type.accepts(value); });
  return found == custom_types().end() ? custom_types().front() : *found;
}

std::string type_key_of(std::string_view key) {
  std::string_view own = key;
  if (const auto inner = OverrideKey::parse(own)) own = inner->key;
  if (const auto tile = TileKey::parse(own)) own = tile->key;
  if (!own.starts_with(custom_key_prefix)) return {};
  return fmt::format("{}{}{}", key.substr(0, key.size() - own.size()), custom_type_prefix,
                     own.substr(custom_key_prefix.size()));
}

const CustomType* declared_type(const Model& model, const Record& record, std::string_view key) {
  const std::string type_key = type_key_of(key);
  return type_key.empty() ? nullptr : find_custom_type(read(&value_of(model, record, type_key), Property<Text>{}));
}

}  // namespace troupe
