#include "core/commands/argument.hpp"

#include <fmt/ranges.h>

#include "core/base/text.hpp"

namespace troupe {
namespace {

bool is_coordinate(const Json& value) { return value.is_number() && Range{}.contains(*as_number(&value)); }

bool is_coordinates(const Json& value, std::size_t count) {
  const JsonArray* items = value.if_array();
  return items != nullptr && items->size() == count && std::ranges::all_of(*items, is_coordinate);
}

JsonObject list_of(std::string_view type) { return {{"type", "array"}, {"items", JsonObject{{"type", type}}}}; }

JsonObject numbers(std::size_t count) {
  JsonObject schema = list_of("number");
  schema["minItems"] = schema["maxItems"] = count;
  return schema;
}

JsonObject type_of(const Argument& argument) {
  switch (argument.takes) {
    case Takes::text:
    case Takes::id:
    case Takes::alias:
      return {{"type", "string"}};
    case Takes::choice:
      return {{"type", "string"}, {"enum", JsonArray(argument.choices.begin(), argument.choices.end())}};
    case Takes::texts:
    case Takes::ids:
      return list_of("string");
    case Takes::flag:
      return {{"type", "boolean"}};
    case Takes::count:
      return {{"type", "integer"}, {"minimum", argument.range.min}, {"maximum", argument.range.max}};
    case Takes::vector:
      return numbers(2);
    case Takes::area:
      return numbers(4);
    case Takes::object:
      return {{"type", "object"}, {"additionalProperties", true}};
    case Takes::list:
      break;
  }
  return list_of("object");
}

}  // namespace

bool Argument::accepts(const Json& value) const {
  switch (takes) {
    case Takes::text:
    case Takes::id:
      return value.is_string();
    case Takes::alias:
      return value.is_string() && value.get_string().starts_with('$');
    case Takes::choice:
      return value.is_string() && std::ranges::contains(choices, std::string_view(value.get_string()));
    case Takes::texts:
    case Takes::ids:
      return value.is_array() && std::ranges::all_of(value.get_array(), &Json::is_string);
    case Takes::flag:
      return value.is_bool();
    case Takes::count: {
      const auto number = as_number(&value);
      return number && range.contains(*number) && *number == std::floor(*number);
    }
    case Takes::vector:
      return is_coordinates(value, 2);
    case Takes::area:
      return is_coordinates(value, 4) && as_number(&value.at(2)) > 0 && as_number(&value.at(3)) > 0;
    case Takes::object:
      return value.is_object();
    case Takes::list:
      break;
  }
  return value.is_array();
}

std::string Argument::expectation() const {
  switch (takes) {
    case Takes::text:
      return "text";
    case Takes::texts:
      return "a list of texts";
    case Takes::choice:
      return fmt::format("one of \"{}\"", fmt::join(choices, "\", \""));
    case Takes::id:
      return "an id";
    case Takes::ids:
      return "a list of ids";
    case Takes::alias:
      return "a name that starts with $";
    case Takes::flag:
      return "true or false";
    case Takes::count:
      return fmt::format("a whole number from {:.0f} to {:.0f}", range.min, range.max);
    case Takes::vector:
      return "[x, y], two numbers";
    case Takes::area:
      return "[x, y, width, height], with a width and a height above zero";
    case Takes::object:
      return "an object";
    case Takes::list:
      break;
  }
  return "a list";
}

JsonObject Argument::schema() const {
  JsonObject schema = type_of(*this);
  schema["description"] = help;
  return schema;
}

Result<> check_arguments(const JsonObject& given, std::span<const Argument> arguments, std::string_view owner) {
  for (const auto& [key, value] : given) {
    const auto argument = std::ranges::find(arguments, std::string_view(key), &Argument::name);
    if (argument == arguments.end()) {
      if (arguments.empty()) return fail("{} is not an argument of \"{}\", which takes none.", in_quotes(key), owner);
      const auto known = std::ranges::to<std::vector>(arguments | std::views::transform(&Argument::name));
      return unknown_word(key, fmt::format("an argument of \"{}\"", owner), known);
    }
    if (!value.is_null() && !argument->accepts(value)) {
      return fail("\"{}\" must be {}, not {}.", argument->name, argument->expectation(), shown(value));
    }
  }
  for (const Argument& argument : arguments) {
    const Json* value = given.if_contains(argument.name);
    if (argument.required && (value == nullptr || value->is_null())) {
      return fail("\"{}\" is missing. {}", argument.name, argument.help);
    }
  }
  return {};
}

JsonObject schema_of(std::span<const Argument> arguments) {
  JsonObject properties;
  JsonArray required;
  for (const Argument& argument : arguments) {
    properties[argument.name] = argument.schema();
    if (argument.required) required.emplace_back(argument.name);
  }
  JsonObject schema{{"type", "object"}, {"properties", std::move(properties)}, {"additionalProperties", false}};
  if (!required.empty()) schema["required"] = std::move(required);
  return schema;
}

std::string shown(const Json& value) { return printable(to_text(value), 60); }

}  // namespace troupe
