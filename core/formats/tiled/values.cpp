#include "core/formats/tiled/values.hpp"

#include "core/base/text.hpp"
#include "core/scene/shape.hpp"

namespace troupe::tiled {
namespace {

constexpr std::array<std::pair<bool Tile::*, std::uint32_t>, 4> flag_bits{{{&Tile::flip_x, 0x80000000U},
                                                                           {&Tile::flip_y, 0x40000000U},
                                                                           {&Tile::flip_diagonal, 0x20000000U},
                                                                           {&Tile::turn_120, 0x10000000U}}};

}  // namespace

const Json& notes_of(const JsonObject& values, std::string_view key) {
  static const Json none = JsonObject();
  const Json* notes = values.if_contains(key);
  return notes != nullptr && notes->is_object() ? *notes : none;
}

void copy_keys(JsonObject& to, const Json& from, std::initializer_list<std::string_view> keys) {
  for (const std::string_view key : keys) {
    if (const Json* value = member(from, key)) to[key] = canonical(*value);
  }
}

std::optional<Color> color_at(const Json& object, std::string_view key) {
  std::string digits = lowered(text_at(object, key));
  if (digits.starts_with('#')) digits.erase(0, 1);
  if (digits.size() == 8) std::ranges::rotate(digits, digits.begin() + 2);
  return Color::parse('#' + digits);
}

std::string color_text(Color color) {
  return fmt::format("#{}{:02x}{:02x}{:02x}", color.a == 255 ? "" : fmt::format("{:02x}", color.a), color.r, color.g,
                     color.b);
}

Vec2 vector_at(const Json& object, std::string_view x, std::string_view y, Vec2 fallback) {
  return {number_at(object, x, fallback.x), number_at(object, y, fallback.y)};
}

std::uint32_t whole(double number) {
  return number > 0 ? static_cast<std::uint32_t>(std::min(number, 4294967295.0)) : 0;
}

std::uint32_t gid_of(double stored) { return whole(stored < 0 ? stored + 4294967296.0 : stored); }

void set_flags(Tile& tile, std::uint32_t gid) {
  for (const auto& [flag, bit] : flag_bits) tile.*flag = (gid & bit) != 0;
}

std::uint32_t flags_of(const Tile& tile) {
  std::uint32_t flags = 0;
  for (const auto& [flag, bit] : flag_bits) flags |= tile.*flag ? bit : 0;
  return flags;
}

Vec2 anchor_of(std::string_view alignment, bool isometric) {
  if (alignment.empty() || alignment == "unspecified") return {isometric ? 0.5 : 0, 1};
  const auto between = [](bool low, bool high) { return low ? 0 : (high ? 1 : 0.5); };
  return {between(alignment.ends_with("left"), alignment.ends_with("right")),
          between(alignment.starts_with("top"), alignment.starts_with("bottom"))};
}

Transform isometric_projection(Vec2 cell_size, double rows) {
  // Both axes count in tile heights, from the top corner of the map's diamond.
  const double across = cell_size.x / cell_size.y / 2;
  return {{across, 0.5}, {-across, 0.5}, {rows * cell_size.x / 2, 0}};
}

std::vector<Vec2> outline_of(std::string_view form, Vec2 size) {
  size = {std::clamp(size.x, 0.0, 1e9), std::clamp(size.y, 0.0, 1e9)};
  return Shape({form == "ellipse" ? ShapeStyle::Form::ellipse : ShapeStyle::Form::rectangle,
                {{0, 0}, size},
                form == "capsule" ? std::min(size.x, size.y) / 2 : 0})
      .outline(1);
}

std::string_view form_of(const Json& object) {
  if (member(object, "polygon") != nullptr) return "polygon";
  if (member(object, "polyline") != nullptr) return "line";
  for (const std::string_view form : {"point", "ellipse", "capsule"}) {
    if (flag_at(object, form)) return form;
  }
  return "rectangle";
}

std::vector<Vec2> points_of(const Json& object) {
  std::vector<Vec2> points;
  for (const Json& point : array_at(object, form_of(object) == "line" ? "polyline" : "polygon"))
    points.push_back(vector_at(point, "x", "y"));
  return points;
}

}  // namespace troupe::tiled
