#include "core/scene/hit_test.hpp"

#include <ranges>

#include "core/scene/shape.hpp"

namespace troupe {
namespace {

/// Fainter pixels, such as the rim of a glow, let a click through.
constexpr int faintest_alpha = 8;
/// Bounds the work on a large image seen from far away.
constexpr int most_samples_a_side = 32;
constexpr double outline_magnification = 8;

/// Whether `accepts` holds for any of the polygons that the item covers, in the scene's coordinates.
bool any_part(const Item& item, const std::function<bool(Polygon)>& accepts) {
  const auto accepts_local = [&](auto corners) {
    for (Vec2& corner : corners) corner = item.world.point(corner);
    return accepts(corners);
  };
  const auto* look = std::get_if<ShapeLook>(&item.look);
  if (look == nullptr) return accepts_local(item.local.corners());

  const Shape& shape = **look;
  const auto outline = shape.outline(outline_magnification * std::max(length(item.world.x), length(item.world.y)));
  if (shape.fills() && accepts_local(outline)) return true;
  if (!shape.strokes()) return false;
  const std::vector<Rib> ribs = stroke_ribs(outline, shape.style().stroke_width, shape.closed());
  for (std::size_t i = 0; i + 1 < ribs.size(); ++i) {
    if (accepts_local(std::array{ribs[i].left, ribs[i + 1].left, ribs[i + 1].right, ribs[i].right})) return true;
  }
  return false;
}

/// The first and last of `count` pixels that lie between two fractions of the image's side.
std::pair<int, int> pixel_range(double low, double high, bool flipped, int count) {
  const auto pixel = [&](double at) { return static_cast<int>(std::max(0.0, std::min(at * count, count - 1.0))); };
  return flipped ? std::pair{pixel(1 - high), pixel(1 - low)} : std::pair{pixel(low), pixel(high)};
}

bool shows_pixels_in(const Item& item, const SpriteLook& sprite, const Image& image, const Box& reach) {
  const std::optional<Transform> inverse = item.world.inverse();
  if (!inverse || image.pixels.empty()) return true;
  const Box local = inverse->around(reach);
  const Vec2 per_unit{1 / item.local.size().x, 1 / item.local.size().y};
  const Vec2 low = (local.min - item.local.min) * per_unit;
  const Vec2 high = (local.max - item.local.min) * per_unit;
  const auto [left, right] = pixel_range(low.x, high.x, sprite.flip_x, image.width);
  const auto [top, bottom] = pixel_range(low.y, high.y, sprite.flip_y, image.height);
  for (int y = top; y <= bottom; y += 1 + (bottom - top) / most_samples_a_side) {
    for (int x = left; x <= right; x += 1 + (right - left) / most_samples_a_side) {
      if (image.at(x, y).a >= faintest_alpha) return true;
    }
  }
  return false;
}

}  // namespace

std::vector<const Item*> items_at(const Stage& stage, Vec2 point, double tolerance, const ImageSource& images) {
  const Box reach = Box{point, point}.grown(tolerance);
  const auto is_near = [&](Polygon part) {
    return contains(part, point) || distance_to_edge(part, point) <= tolerance;
  };
  std::vector<const Item*> found;
  for (const Item* item : stage.items() | std::views::reverse) {
    if (!item->bounds.overlaps(reach) || !item->visible || !item->draws || !any_part(*item, is_near)) continue;
    const auto* sprite = std::get_if<SpriteLook>(&item->look);
    const auto image =
        sprite != nullptr && images && !sprite->texture->file.empty() ? images(sprite->texture->file) : nullptr;
    if (image == nullptr || shows_pixels_in(*item, *sprite, *image, reach)) found.push_back(item);
  }
  return found;
}

std::vector<const Item*> items_touching(const Stage& stage, const Box& box) {
  std::vector<const Item*> found;
  for (const Item* item : stage.items()) {
    if (!item->bounds.overlaps(box) || !item->visible || !item->draws) continue;
    const bool inside = box.contains(item->bounds.min) && box.contains(item->bounds.max);
    if (inside || any_part(*item, [&](Polygon part) { return touches(part, box); })) found.push_back(item);
  }
  return found;
}

}  // namespace troupe
