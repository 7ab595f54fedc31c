#include <fmt/ranges.h>

#include <algorithm>

#include "core/base/bytes.hpp"
#include "core/base/text.hpp"
#include "core/schema/kind.hpp"

namespace troupe {

bool Field::accepts(const Json& value) const {
  const auto is_pair = [&](const Json& item) {
    const auto pair = as_vec2(&item);
    return pair && range.contains(pair->x) && range.contains(pair->y);
  };
  switch (type) {
    case ValueType::flag:
      return value.is_bool();
    case ValueType::number:
      return value.is_number() && range.contains(*as_number(&value));
    case ValueType::vector:
      return is_pair(value);
    case ValueType::color:
      return value.is_string() && Color::parse(value.get_string());
    case ValueType::text:
      return value.is_string();
    case ValueType::choice:
      return value.is_string() && std::ranges::contains(choices, std::string_view(value.get_string()));
    case ValueType::reference:
      return value.is_null() || value.is_string();
    case ValueType::file:
      return value.is_null() || (value.is_string() && is_sha256(value.get_string()));
    case ValueType::points:
      return value.is_array() && std::ranges::all_of(value.get_array(), is_pair);
    case ValueType::data:
      return value == initial || shape.accepts(value);
  }
  return false;
}

std::string Field::expectation() const {
  switch (type) {
    case ValueType::flag:
      return "true or false";
    case ValueType::number:
      return fmt::format("a number from {} to {}", range.min, range.max);
    case ValueType::vector:
      return fmt::format("[x, y], two numbers from {} to {}", range.min, range.max);
    case ValueType::color:
      return R"(a colour, "#rrggbb" or "#rrggbbaa")";
    case ValueType::text:
      return "text";
    case ValueType::choice:
      return fmt::format("one of \"{}\"", fmt::join(choices, "\", \""));
    case ValueType::reference:
      return fmt::format("the id of a {}", target.empty() ? "scene, asset or object" : target);
    case ValueType::file:
      return "a file's SHA-256, in lower-case hex";
    case ValueType::points:
      return "a list of [x, y] pairs";
    case ValueType::data:
      return std::string(shape.expectation);
  }
  return {};
}

}  // namespace troupe
