#include "core/formats/ldtk/fields.hpp"

#include "core/base/text.hpp"
#include "core/document/custom_property.hpp"

namespace troupe::ldtk {
namespace {

constexpr std::string_view array_start = "Array<";
constexpr std::string_view entity_reference = "EntityRef";

/// LDtk's types that JSON cannot tell from others.
constexpr std::array<std::pair<std::string_view, std::string_view>, 5> declared_types{
    {{"Int", "int"}, {"Color", "color"}, {"Point", "vector"}, {"FilePath", "file"}, {entity_reference, "reference"}}};

std::string_view item_type(std::string_view type) {
  if (!type.starts_with(array_start) || !type.ends_with('>')) return type;
  return type.substr(array_start.size(), type.size() - array_start.size() - 1);
}

/// What a field holds in a new entity, in the form of an instance's `__value`.
Json default_of(const Json& definition, std::string_view type) {
  if (item_type(type) != type) return JsonArray();
  const JsonArray& given = array_at(value_at(definition, "defaultOverride"), "params");
  if (type == "Tile" && !given.empty() && given.front().is_string()) {
    // The editor keeps it as "x,y,w,h".
    const Json rect = parse_json(fmt::format("[{}]", std::string_view(given.front().get_string()))).value_or(Json());
    return JsonObject{{"tilesetUid", value_at(definition, "tilesetUid")}, {"srcRect", rect}};
  }
  if (!given.empty()) return given.front();
  if (type == "Bool") return false;
  if (type == "Color") return Json("#000000");
  if (flag_at(definition, "canBeNull")) return nullptr;
  if (type == "Point") return JsonObject{{"cx", 0}, {"cy", 0}};
  if (type != "Int" && type != "Float") return nullptr;
  return std::min(std::max(0.0, number_at(definition, "min")), number_at(definition, "max", 1e300));
}

}  // namespace

Json Fields::converted(std::string_view type, const Json& value) {
  if (type == "Int" || type == "Float" || type == "Bool") return value.is_number() ? canonical(value) : value;
  if (type == "Point") return value.is_object() ? to_json(pair_in(value, "cx", "cy", coordinates, 0)) : Json();
  if (type == "Color") return Json(color_of(value).transform(&Color::text).value_or(""));
  if (type == entity_reference) return Json(text_at(value, "entityIid"));
  if (type != "Tile") return value.is_null() ? Json("") : value;
  const auto rect = tiles_->rect_of(value);
  if (!rect) return JsonObject();
  return JsonObject{{"tileset", rect->atlas->has_file() ? rect->atlas->tileset.text() : ""},
                    {"at", to_json(rect->area.min)},
                    {"size", to_json(rect->area.size())}};
}

JsonObject Fields::keys_for(std::string_view name, std::string_view type, const Json& value) {
  Json result;
  if (item_type(type) == type) {
    result = converted(type, value);
  } else if (JsonArray& items = result.emplace_array(); value.is_array()) {
    for (const Json& item : value.get_array())
      items.push_back(item.is_null() ? item : converted(item_type(type), item));
  }
  JsonObject keys;
  if (result.is_null() || name.empty()) return keys;
  for (const auto& [theirs, ours] : declared_types) {
    if (type == theirs && find_custom_type(ours)->accepts(result))
      keys[fmt::format("{}{}", custom_type_prefix, name)] = ours;
  }
  keys[fmt::format("{}{}", custom_key_prefix, name)] = std::move(result);
  return keys;
}

JsonObject Fields::defaults(const JsonArray& definitions) {
  JsonObject keys;
  for (const Json& definition : definitions) {
    const std::string_view type = text_at(definition, "__type");
    for (const auto& [key, value] : keys_for(name_at(definition, "identifier"), type, default_of(definition, type)))
      keys[key] = value;
  }
  return keys;
}

void Fields::write(const Json& owner, const RecordId& record, std::string_view prefix, const JsonObject& inherited) {
  JsonObject values;
  for (const Json& field : array_at(owner, "fieldInstances")) {
    const std::string name = name_at(field, "__identifier");
    const std::string_view type = text_at(field, "__type");
    for (const auto& [key, value] : keys_for(name, type, value_at(field, "__value"))) {
      if (const Json* same = inherited.if_contains(key); same != nullptr && *same == value) continue;
      const std::string whole = fmt::format("{}{}", prefix, std::string_view(key));
      if (item_type(type) == entity_reference && key.starts_with(custom_key_prefix)) {
        waiting_.push_back({record, whole, value, name});
      } else {
        values[whole] = value;
      }
    }
  }
  builder_->set(record, std::move(values));
}

void Fields::resolve_references() {
  for (Waiting& waiting : waiting_) {
    const auto resolve = [&](Json& iid) {
      if (!iid.is_string() || iid.get_string().empty()) return;
      const auto found = entities_.find(std::string_view(iid.get_string()));
      iid = found != entities_.end() ? found->second.text() : "";
      if (found != entities_.end()) return;
      builder_->warn(
          fmt::format("A field {} names an entity that is in no level, and was left empty.", in_quotes(waiting.field)));
    };
    resolve(waiting.value);
    if (JsonArray* items = waiting.value.if_array()) std::ranges::for_each(*items, resolve);
    JsonObject values;
    values[waiting.key] = std::move(waiting.value);
    builder_->set(waiting.record, std::move(values));
  }
  waiting_.clear();
}

}  // namespace troupe::ldtk
