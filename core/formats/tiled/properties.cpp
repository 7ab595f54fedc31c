#include "core/formats/tiled/properties.hpp"

#include "core/formats/tiled/values.hpp"
#include "core/formats/tiled/xml.hpp"

namespace troupe::tiled {
namespace {

constexpr std::string_view form_prefix = "source/property/";
/// Classes can hold each other, so their defaults could go on for ever.
constexpr int most_defaults = 500;
constexpr int deepest_default = 8;

using TypeNames = std::pair<std::string_view, std::string_view>;
/// Tiled's and Troupe's names for the types that JSON does not show.
constexpr std::array declared_types{TypeNames{"int", "int"}, TypeNames{"color", "color"}, TypeNames{"file", "file"},
                                    TypeNames{"object", "reference"}};

bool is_whole(const Json& value) { return value.is_number() && *as_number(&value) == std::floor(*as_number(&value)); }

std::string_view evident_type(const Json& value) {
  if (value.is_bool()) return "bool";
  if (value.is_number()) return is_whole(value) ? "int" : "float";
  if (value.is_array()) return "list";
  return value.is_object() ? "class" : "string";
}

/// Before Tiled 1.2, properties were an object, with their types in another.
JsonArray properties_of(const Json& owner) {
  JsonArray properties = array_at(owner, "properties");
  const Json* types = member(owner, "propertytypes");
  for (const auto& [name, value] : object_at(owner, "properties")) {
    JsonObject property{{"name", name}, {"type", types == nullptr ? "" : text_at(*types, name)}};
    property["value"] = value;
    properties.push_back(std::move(property));
  }
  return properties;
}

struct Typed {
  Json value;
  JsonObject form;
};

class Reading {
 public:
  explicit Reading(const PropertyReader& reader) : reader_(reader) {}

  Typed read(const Json& property, int depth = 0) {
    static const Json blank = "";
    const Json* given = member(property, "value");
    const Json& value = given != nullptr && !given->is_null() ? *given : blank;
    std::string_view type = text_at(property, "type");
    if (type.empty()) type = evident_type(value);
    Typed typed{value, {{"type", type}}};
    // A project spells it with a capital.
    const std::string_view named = text_at(property, "propertytype", text_at(property, "propertyType"));
    if (!named.empty()) typed.form["propertytype"] = named;

    if (type == "class") {
      read_members(typed, named, depth);
    } else if (type == "list") {
      JsonArray items;
      JsonArray forms;
      for (const Json& item : array_at(property, "value")) {
        Typed inner = read(item.is_object() ? item : JsonObject{{"value", item}}, depth + 1);
        items.push_back(std::move(inner.value));
        forms.push_back(std::move(inner.form));
      }
      typed.value = std::move(items);
      typed.form["items"] = std::move(forms);
    } else if (type == "object") {
      const double id = number_at(property, "value");
      const RecordId record = id != 0 && reader_.object ? reader_.object(id) : RecordId();
      typed.value = record.text();
      if (!record && id != 0) typed.form["id"] = id;
    } else if (type == "color") {
      typed.value = color_at(property, "value").transform(&Color::text).value_or("");
    } else if (type == "int" || type == "float") {
      if (const auto number = parse_number(text_at(property, "value"))) typed.value = *number;
      if (typed.value == "") typed.value = 0;
      if (type == "int" && !is_whole(typed.value)) typed.form["type"] = evident_type(typed.value);
    }
    return typed;
  }

  const JsonArray& members_of(std::string_view name) const {
    static const JsonArray none;
    const auto found = reader_.types.find(name);
    return found == reader_.types.end() ? none : array_at(found->second, "members");
  }

 private:
  /// XML gives each member its type. JSON leaves that to the project.
  void read_members(Typed& typed, std::string_view name, int depth) {
    const JsonArray& declared = members_of(name);
    JsonArray given = typed.value.is_array() ? typed.value.get_array() : JsonArray();
    if (const JsonObject* plain = typed.value.if_object()) {
      for (const auto& [key, value] : *plain) {
        const auto* found = std::ranges::find(declared, std::string_view(key),
                                              [](const Json& entry) { return text_at(entry, "name"); });
        JsonObject property = found != declared.end() && found->is_object() ? found->get_object() : JsonObject();
        property["name"] = key;
        property["value"] = value;
        given.push_back(std::move(property));
      }
    }
    JsonObject values;
    JsonObject forms;
    const auto take = [&](const Json& property, bool inherited) {
      Typed inner = read(property, depth + 1);
      if (inherited) inner.form["default"] = inner.value;
      values[text_at(property, "name")] = std::move(inner.value);
      forms[text_at(property, "name")] = std::move(inner.form);
    };
    for (const Json& property : given) take(property, false);
    for (const Json& property : declared) {
      if (!values.contains(text_at(property, "name")) && depth < deepest_default && ++defaults_ <= most_defaults)
        take(property, true);
    }
    typed.value = std::move(values);
    typed.form["members"] = std::move(forms);
  }

  const PropertyReader& reader_;
  int defaults_ = 0;
};

void store(JsonObject& values, std::string_view prefix, std::string_view name, Typed typed, bool inherited) {
  const std::string type_key = fmt::format("{}{}{}", prefix, custom_type_prefix, name);
  const std::string form_key = fmt::format("{}{}{}", prefix, form_prefix, name);
  values.erase(type_key);
  values.erase(form_key);
  const auto* declared = std::ranges::find(declared_types, Text(typed.form.at("type").get_string()), &TypeNames::first);
  if (declared != declared_types.end()) values[type_key] = declared->second;
  if (inherited) typed.form["default"] = typed.value;
  if (typed.form.size() > 1) values[form_key] = std::move(typed.form);
  values[fmt::format("{}{}{}", prefix, custom_key_prefix, name)] = std::move(typed.value);
}

bool is_default(const Json& value, const Json& form) {
  const Json* initial = member(form, "default");
  return initial != nullptr && canonical(*initial) == canonical(value);
}

/// `wanted` where the value fits it.
std::string_view fitting_type(const Json& value, std::string_view wanted) {
  if (value.is_string()) {
    const bool color = wanted == "color" && (value == "" || Color::parse(value.get_string()));
    return color || wanted == "file" || wanted == "object" ? wanted : "string";
  }
  return value.is_number() && wanted == "float" ? wanted : evident_type(value);
}

JsonObject written(const PropertyWriter& writer, const Json& value, std::string_view wanted, const Json& form) {
  static const Json no_form;
  // Inside a list or a class that is not from Tiled, only its value shows that something is a reference.
  if (wanted.empty() && value.is_string() && !writer.object(RecordId(value.get_string())).is_null()) wanted = "object";
  const std::string_view type = fitting_type(value, wanted);
  JsonObject property{{"type", type}};
  if (type == text_at(form, "type")) copy_keys(property, form, {"propertytype"});
  Json result = value.is_null() ? Json("") : value;
  if (type == "class") {
    JsonArray& members = result.emplace_array();
    const Json sorted = canonical(value);
    for (const auto& [name, inner] : sorted.get_object()) {
      const Json& inner_form = notes_of(object_at(form, "members"), name);
      if (is_default(inner, inner_form)) continue;
      members.push_back(written(writer, inner, text_at(inner_form, "type"), inner_form));
      members.back().get_object()["name"] = name;
    }
  } else if (type == "list") {
    JsonArray& items = result.emplace_array();
    const JsonArray& forms = array_at(form, "items");
    for (const Json& item : value.get_array()) {
      const Json& item_form = forms.empty() ? no_form : forms[std::min(items.size(), forms.size() - 1)];
      items.push_back(written(writer, item, text_at(item_form, "type"), item_form));
    }
  } else if (type == "color" && value != "") {
    const Color color = *Color::parse(value.get_string());
    result = fmt::format("#{:02x}{:02x}{:02x}{:02x}", color.a, color.r, color.g, color.b);
  } else if (type == "object") {
    result = value == "" ? Json() : writer.object(RecordId(value.get_string()));
    if (result.is_null()) result = number_at(form, "id");
    if (result.is_string()) property["type"] = "string";
  }
  property["value"] = std::move(result);
  return property;
}

}  // namespace

void PropertyReader::add(JsonObject& values, const Json& owner, std::string_view prefix, bool inherited) const {
  for (const Json& property : properties_of(owner))
    store(values, prefix, text_at(property, "name"), Reading(*this).read(property), inherited);
}

void PropertyReader::add_class(JsonObject& values, std::string_view name, std::string_view prefix) const {
  Reading reading(*this);
  for (const Json& property : reading.members_of(name))
    store(values, prefix, text_at(property, "name"), reading.read(property), true);
}

std::string_view class_of(const Json& object) {
  const std::string_view type = text_at(object, "type");
  return type.empty() ? text_at(object, "class") : type;
}

JsonArray PropertyWriter::list(const JsonObject& values, std::string_view prefix) const {
  const std::string start = fmt::format("{}{}", prefix, custom_key_prefix);
  std::map<std::string_view, const Json*> sorted;
  for (const auto& [key, value] : values) {
    if (key.starts_with(start)) sorted.emplace(std::string_view(key).substr(start.size()), &value);
  }
  JsonArray properties;
  for (const auto& [name, value] : sorted) {
    const Json& form = notes_of(values, fmt::format("{}{}{}", prefix, form_prefix, name));
    if (is_default(*value, form)) continue;
    const Text type =
        read(values.if_contains(fmt::format("{}{}{}", prefix, custom_type_prefix, name)), Property<Text>{});
    const auto* declared = std::ranges::find(declared_types, type, &TypeNames::second);
    const auto vector = type == "vector" ? as_vec2(value) : std::nullopt;
    properties.push_back(written(*this, vector ? JsonObject{{"x", vector->x}, {"y", vector->y}} : *value,
                                 declared != declared_types.end() ? declared->first : "float", form));
    properties.back().get_object()["name"] = name;
  }
  return properties;
}

}  // namespace troupe::tiled
