#include "core/formats/ldtk/values.hpp"

#include "core/formats/text_file.hpp"

namespace troupe::ldtk {

const Json& value_at(const Json& holder, std::string_view key) {
  static const Json none;
  const Json* value = member(holder, key);
  return value != nullptr ? *value : none;
}

double number_in(const Json& holder, std::string_view key, Range range, double fallback) {
  return std::clamp(number_at(holder, key, fallback), range.min, range.max);
}

Vec2 pair_in(const Json& holder, std::string_view x, std::string_view y, Range range, double fallback) {
  return {number_in(holder, x, range, fallback), number_in(holder, y, range, fallback)};
}

std::optional<Vec2> point_at(const Json& holder, std::string_view key) {
  const auto point = as_vec2(member(holder, key));
  return point && coordinates.contains(point->x) && coordinates.contains(point->y) ? point : std::nullopt;
}

std::optional<Color> color_of(const Json& value) {
  if (value.is_string()) return Color::parse(value.get_string());
  const double digits = as_number(&value).value_or(-1);
  if (!Range{0, 0xffffff}.contains(digits)) return std::nullopt;
  return Color::parse(fmt::format("#{:06x}", static_cast<int>(digits)));
}

std::string name_at(const Json& holder, std::string_view key) { return as_utf8(text_at(holder, key)); }

Uid uid_at(const Json& holder, std::string_view key) {
  return static_cast<Uid>(number_in(holder, key, {-1, 1e15}, -1));
}

}  // namespace troupe::ldtk
