// Values to and from JSON and text, and from one type to another.
#include <fmt/ranges.h>

#include "core/graphs/value.hpp"
#include "core/schema/graph_properties.hpp"

namespace troupe::graphs {
namespace {

const Json& or_null(const Json* value) {
  static const Json none;
  return value != nullptr ? *value : none;
}

double finite(double number) { return std::isfinite(number) ? number + 0.0 : 0; }

/// The content of a value that says its own type, as the fields of a stored struct do; else null.
const Json* untagged(const Type& type, const Json& stored) {
  if (!stored.is_object() || type.is(Sort::any)) return nullptr;
  for (const std::string_view tag : {"list", "asset", "object", "color", "fields"}) {
    if (const Json* content = member(stored, tag)) return content;
  }
  return nullptr;
}

class Reading {
 public:
  Reading(const Model& model, const ObjectOf& object_of) : model_(model), object_of_(object_of) {}

  Value read(const Type& type, const Json& given, std::size_t depth) {
    if (depth >= Value::most_depth) return {};
    const Json* content = untagged(type, given);
    const Json& stored = content != nullptr ? *content : given;
    if (type.list) return list(type.element(), stored, depth);
    const Text text = troupe::read(&stored, Property<Text>{});
    switch (type.sort) {
      case Sort::flag:
        return stored == true;
      case Sort::number:
        return as_number(&stored).value_or(0);
      case Sort::vector:
        return as_vec2(&stored).value_or(Vec2{});
      case Sort::text:
        return Value::of_text(std::string(text));
      case Sort::color:
        return Color::parse(text).value_or(Color{});
      case Sort::object:
        return Value::of_object(object_of_ && !text.empty() ? object_of_(RecordId(text)) : 0);
      case Sort::asset:
        return Value::of_asset(RecordId(text));
      case Sort::structure:
        return structure(type.structure, stored, depth);
      default:
        return evident(stored, depth);
    }
  }

 private:
  Value list(const Type& element, const Json& stored, std::size_t depth) {
    std::vector<Value> items;
    if (const JsonArray* given = stored.if_array()) {
      for (const Json& item : *given) items.push_back(read(element, item, depth + 1));
    }
    return Value::of_list(std::move(items));
  }

  /// A struct that holds itself, or many that each hold the next many times, would fill in defaults without end.
  Value structure(const RecordId& id, const Json& stored, std::size_t depth) {
    const Record* type = model_.find_live(id);
    Value::Fields fields;
    if (type == nullptr || (!stored.is_object() && std::ranges::contains(open_, type))) return Value::of_struct(id, {});
    open_.push_back(type);
    for (const Record* field : type->children) {
      if (!field->is("field")) continue;
      if (++fields_read_ > most_fields) break;
      const Json* given = member(stored, field->id.text());
      if (given == nullptr) given = field->values.if_contains(value_key);
      fields.emplace_back(field->id, read(type_of(*field), or_null(given), depth + 1));
    }
    open_.pop_back();
    return Value::of_struct(id, std::move(fields));
  }

  Value evident(const Json& stored, std::size_t depth) {
    if (stored.is_bool()) return stored.get_bool();
    if (stored.is_number()) return read({Sort::number}, stored, depth);
    if (stored.is_string()) return read({Sort::text}, stored, depth);
    if (const auto vector = as_vec2(&stored)) return *vector;
    if (stored.is_array()) return list({}, stored, depth);
    if (const Json* items = member(stored, "list")) return list({}, *items, depth);
    if (const Json* id = member(stored, "asset")) return read({Sort::asset}, *id, depth);
    if (const Json* id = member(stored, "object")) return read({Sort::object}, *id, depth);
    if (const Json* color = member(stored, "color")) return read({Sort::color}, *color, depth);
    if (member(stored, "struct") == nullptr) return {};
    return structure(RecordId(text_at(stored, "struct")), or_null(member(stored, "fields")), depth);
  }

  static constexpr std::size_t most_fields = 100'000;
  const Model& model_;
  const ObjectOf& object_of_;
  std::vector<const Record*> open_;
  std::size_t fields_read_ = 0;
};

Json id_json(const RecordId& id) { return id ? Json(id.text()) : Json(); }

RecordId object_id(const Value& value, const IdOf& id_of) {
  return id_of && value.object() != 0 ? id_of(value.object()) : RecordId();
}

/// For what is neither a list nor a struct.
Json plain_json(const Value& value, const IdOf& id_of) {
  switch (value.sort()) {
    case Sort::flag:
      return value.flag();
    case Sort::number:
      return finite(value.number());
    case Sort::vector:
      return to_json({finite(value.vector().x), finite(value.vector().y)});
    case Sort::text:
      return Json(value.text());
    case Sort::color:
      return Json(value.color().text());
    case Sort::object:
      return id_json(object_id(value, id_of));
    case Sort::asset:
      return id_json(value.id());
    default:
      return nullptr;
  }
}

/// Twelve digits hide the error of sums such as 0.1 + 0.2. A whole number that is held exactly keeps all of its own.
std::string number_text(double number) {
  const bool exact = std::abs(number) <= 0x1p53 && number == std::trunc(number);
  return fmt::format("{:.{}g}", number + 0.0, exact ? 16 : 12);
}

/// Those that the struct still has.
std::vector<std::pair<std::string_view, const Value*>> named_fields(const Model& model, const Value& value) {
  std::vector<std::pair<std::string_view, const Value*>> named;
  for (const auto& [id, held] : value.fields()) {
    if (const Record* field = model.find_live(id)) named.emplace_back(field->title(), &held);
  }
  return named;
}

}  // namespace

Value value_from(const Model& model, const Type& type, const Json& stored, const ObjectOf& object_of) {
  return Reading(model, object_of).read(type, stored, 0);
}

Json stored_json(const Value& value, const Type& type, const IdOf& id_of) {
  const bool tagged = type.is(Sort::any);
  if (value.is(Sort::list)) {
    JsonArray items;
    for (const Value& item : value.items()) items.push_back(stored_json(item, type.element(), id_of));
    Json list = std::move(items);
    if (tagged && as_vec2(&list)) return JsonObject{{"list", std::move(list)}};
    return list;
  }
  if (value.is(Sort::structure)) {
    // The fields' types are not at hand, so each value says its own, and `value_from` takes either form.
    JsonObject fields;
    for (const auto& [id, held] : value.fields()) fields[id.text()] = stored_json(held, {}, id_of);
    if (tagged) return JsonObject{{"struct", value.id().text()}, {"fields", std::move(fields)}};
    return fields;
  }
  Json plain = plain_json(value, id_of);
  if (tagged && value.is(Sort::color)) return JsonObject{{"color", std::move(plain)}};
  if (tagged && value.is(Sort::object)) return JsonObject{{"object", std::move(plain)}};
  if (tagged && value.is(Sort::asset)) return JsonObject{{"asset", std::move(plain)}};
  return plain;
}

Json shown_json(const Model& model, const Value& value, const IdOf& id_of) {
  if (value.is(Sort::list)) {
    JsonArray items;
    for (const Value& item : value.items()) items.push_back(shown_json(model, item, id_of));
    return items;
  }
  if (value.is(Sort::structure)) {
    JsonObject fields;
    for (const auto& [name, held] : named_fields(model, value)) fields[name] = shown_json(model, *held, id_of);
    return fields;
  }
  const Record* asset = value.is(Sort::asset) ? model.find(value.id()) : nullptr;
  return asset != nullptr ? Json(asset->title()) : plain_json(value, id_of);
}

std::string display_text(const Model& model, const Value& value, const IdOf& id_of) {
  std::vector<std::string> parts;
  switch (value.sort()) {
    case Sort::flag:
      return value.flag() ? "true" : "false";
    case Sort::number:
      return number_text(value.number());
    case Sort::vector:
      return fmt::format("[{}, {}]", number_text(value.vector().x), number_text(value.vector().y));
    case Sort::color:
      return value.color().text();
    case Sort::object:
    case Sort::asset: {
      const Record* record = model.find(value.is(Sort::asset) ? value.id() : object_id(value, id_of));
      return std::string(record != nullptr ? record->title() : value.flag() ? "unknown" : "none");
    }
    case Sort::list:
      for (const Value& item : value.items()) parts.push_back(display_text(model, item, id_of));
      return fmt::format("[{}]", fmt::join(parts, ", "));
    case Sort::structure:
      for (const auto& [name, held] : named_fields(model, value))
        parts.push_back(fmt::format("{}: {}", name, display_text(model, *held, id_of)));
      return fmt::format("{{{}}}", fmt::join(parts, ", "));
    default:
      return value.text();
  }
}

Value converted(const Model& model, const Value& value, const Type& type, const IdOf& id_of) {
  if (type.list) {
    const auto right = [&](const Value& item) { return type.sort == Sort::any || item.is(type.sort); };
    if (value.is(Sort::list) && (type.sort == Sort::any || std::ranges::all_of(value.items(), right))) return value;
    std::vector<Value> items;
    for (const Value& item : value.items()) items.push_back(converted(model, item, type.element(), id_of));
    return Value::of_list(std::move(items));
  }
  if (type.sort == Sort::any || (value.is(type.sort) && (!type.structure || type.structure == value.id())))
    return value;
  switch (type.sort) {
    case Sort::flag:
      return value.flag();
    case Sort::number:
      return value.number();
    case Sort::vector:
      return value.vector();
    case Sort::text:
      return Value::of_text(display_text(model, value, id_of));
    case Sort::color:
      return value.color();
    default:
      return value_from(model, type, nullptr);
  }
}

}  // namespace troupe::graphs
