#include "core/scene/hit_test.hpp"

#include <ranges>

#include "core/base/prefetch.hpp"
#include "core/scene/shape.hpp"
#include "core/scene/sight.hpp"
#include "core/scene/tile_view.hpp"

namespace troupe {
namespace {

/// Fainter pixels, such as the rim of a glow, let a click through.
constexpr int faintest_alpha = 8;
/// Bounds the work on a large image seen from far away.
constexpr int most_samples_a_side = 32;
constexpr double outline_magnification = 8;

/// The box around `box`, which is in the scene, in the item's own coordinates.
Box seen_from(const Item& item, const Box& box) {
  const auto inward = item.world.inverse();
  return inward ? inward->around(box) : Box{};
}

bool may_pass_bounds(const Item& item) {
  const auto* sprite = std::get_if<SpriteLook>(&item.look);
  return sprite != nullptr && (sprite->repeats() || sprite->texture->uneven);
}

bool may_touch(const Item& item, const Box& reach) {
  return item.visible && item.draws && (item.bounds.overlaps(reach) || may_pass_bounds(item));
}

/// In its own coordinates. A sprite that repeats is taken to end just past `reach`.
Box extent_of(const Item& item, const Box& reach, double time) {
  const auto* sprite = std::get_if<SpriteLook>(&item.look);
  if (sprite == nullptr) return item.local;
  Box box = sprite->box_of(sprite->texture->at(time), item.local);
  const Box wide = seen_from(item, reach).grown(1);
  for (const auto& [axis, repeats] : {std::pair(&Vec2::x, sprite->repeat_x), std::pair(&Vec2::y, sprite->repeat_y)}) {
    if (!repeats || wide.empty()) continue;
    box.min.*axis = wide.min.*axis;
    box.max.*axis = wide.max.*axis;
  }
  return box;
}

/// Whether `accepts` holds for any of the polygons that the item covers, in the scene's coordinates.
bool any_part(const Item& item, const Box& reach, double time, const std::function<bool(Polygon)>& accepts) {
  const auto accepts_local = [&](auto corners) {
    for (Vec2& corner : corners) corner = item.world.point(corner);
    return accepts(corners);
  };
  if (const auto* tiles = std::get_if<TilesLook>(&item.look)) {
    return (*tiles)->touches(seen_from(item, reach)) && accepts_local(item.local.corners());
  }
  const auto* look = std::get_if<ShapeLook>(&item.look);
  if (look == nullptr) return accepts_local(extent_of(item, reach, time).corners());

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

/// The first and last of `count` pixels that lie between two fractions of their whole length.
std::pair<int, int> pixel_range(double low, double high, int count) {
  const auto pixel = [&](double at) { return static_cast<int>(std::max(0.0, std::min(at * count, count - 1.0))); };
  return {pixel(low), pixel(high)};
}

bool has_ink(const PicturePart& part, const Image& image, const Box& reach) {
  if (!part.box.overlaps(reach)) return false;
  const Vec2 per_unit{1 / part.box.size().x, 1 / part.box.size().y};
  const Vec2 low = (reach.min - part.box.min) * per_unit;
  const Vec2 high = (reach.max - part.box.min) * per_unit;
  const auto [left, right] = pixel_range(low.x, high.x, part.area.width);
  const auto [top, bottom] = pixel_range(low.y, high.y, part.area.height);
  for (int y = top; y <= bottom; y += 1 + (bottom - top) / most_samples_a_side) {
    for (int x = left; x <= right; x += 1 + (right - left) / most_samples_a_side) {
      if (image.at(part.area.x + x, part.area.y + y).a >= faintest_alpha) return true;
    }
  }
  return false;
}

/// Where `reach` falls along one side of a picture that fills `box`. On one that repeats, it may fall on both ends.
std::vector<Range> along(double Vec2::* axis, const Box& reach, const Box& box, bool flipped, bool repeats) {
  const double side = box.size().*axis;
  double low = flipped ? box.max.*axis - reach.max.*axis : reach.min.*axis - box.min.*axis;
  if (repeats) low -= std::floor(low / side) * side;
  std::vector<Range> found{{low, low + reach.size().*axis}};
  if (repeats) found.push_back({low - side, found.front().max - side});
  return found;
}

bool shows_pixels_in(const Item& item, const Box& reach, double time, const ImageSource& images) {
  const auto* sprite = std::get_if<SpriteLook>(&item.look);
  if (sprite == nullptr || !images) return true;
  const Picture& picture = sprite->texture->at(time);
  const auto image = image_of(picture, images);
  const Box local = seen_from(item, reach);
  if (image == nullptr || image->pixels.empty() || local.empty()) return true;
  const Box box = sprite->box_of(picture, item.local);
  const std::vector<PicturePart> parts = parts_of(picture, *image, box.size());
  for (const Range across : along(&Vec2::x, local, box, sprite->flip_x, sprite->repeat_x)) {
    for (const Range down : along(&Vec2::y, local, box, sprite->flip_y, sprite->repeat_y)) {
      const Box within{{across.min, down.min}, {across.max, down.max}};
      if (std::ranges::any_of(parts, [&](const PicturePart& part) { return has_ink(part, *image, within); })) {
        return true;
      }
    }
  }
  return false;
}

bool clips_let_through(const Item& item, Vec2 point) {
  for (const Item* clip = item.clip; clip != nullptr; clip = clip->clip) {
    const Box local = seen_from(*clip, {point, point});
    if (local.empty() || !clip->local.contains(local.min)) return false;
  }
  return true;
}

/// The part of `polygon` where the coordinate `axis`, times `sign`, is at least that of `limit`.
std::vector<Vec2> cut(Polygon polygon, double Vec2::* axis, double limit, double sign) {
  std::vector<Vec2> kept;
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const Vec2 to = polygon[(i + 1) % polygon.size()];
    const double depth = (polygon[i].*axis - limit) * sign;
    const double next_depth = (to.*axis - limit) * sign;
    if (depth >= 0) kept.push_back(polygon[i]);
    if ((depth >= 0) != (next_depth >= 0))
      kept.push_back(polygon[i] + (to - polygon[i]) * (depth / (depth - next_depth)));
  }
  return kept;
}

/// What the clip areas above `item` leave of a polygon in the scene.
std::vector<Vec2> left_by_clips(const Item& item, Polygon polygon) {
  std::vector<Vec2> left(polygon.begin(), polygon.end());
  for (const Item* clip = item.clip; clip != nullptr; clip = clip->clip) {
    const auto inward = clip->world.inverse();
    if (!inward) return {};
    for (Vec2& corner : left) corner = inward->point(corner);
    for (const auto axis : {&Vec2::x, &Vec2::y}) {
      left = cut(cut(left, axis, clip->local.min.*axis, 1), axis, clip->local.max.*axis, -1);
    }
    for (Vec2& corner : left) corner = clip->world.point(corner);
  }
  return left;
}

bool holds(const Box& box, const Box& bounds) { return box.contains(bounds.min) && box.contains(bounds.max); }

bool touches_box(const Item& item, const Box& box, double time) {
  if (item.clip == nullptr && holds(box, item.bounds)) return true;
  const Box reach = within_clips(box, item);
  return !reach.empty() && any_part(item, reach, time, [&](Polygon part) {
    const std::vector<Vec2> shown = left_by_clips(item, part);
    return !shown.empty() && touches(shown, box);
  });
}

void for_each_item(const auto& order, const auto& visit) {
  for (std::size_t at = 0; at < order.size(); ++at) {
    if (const std::size_t ahead = at + 2 * prefetch_distance; ahead < order.size())
      prefetch(&order[ahead]->bounds, &order[ahead]->instance);
    visit(*order[at]);
  }
}

struct Finds {
  std::vector<const Item*> items;
  std::unordered_set<const Item*> instances;

  /// An `instance` stands for the item, and counts once.
  void add(const Item* item, const Item* instance) {
    if (instance == nullptr || instances.insert(instance).second)
      items.push_back(instance != nullptr ? instance : item);
  }
};

/// The items of `order` for which `hits` holds, as `options` wants them.
std::vector<const Item*> gather(const Stage& stage, const auto& order, const Box& reach, const HitOptions& options,
                                const auto& hits) {
  const Sight sight(stage, options.camera);
  Finds found;
  for_each_item(order, [&](const Item& item) {
    if (may_touch(item, reach) && sight.sees(item) && hits(item))
      found.add(&item, options.inner ? nullptr : item.instance);
  });
  return std::move(found.items);
}

}  // namespace

std::vector<const Item*> items_at(const Stage& stage, Vec2 point, double tolerance, const ImageSource& images,
                                  const HitOptions& options) {
  const Box reach = Box{point, point}.grown(tolerance);
  const auto is_near = [&](Polygon part) {
    return contains(part, point) || distance_to_edge(part, point) <= tolerance;
  };
  return gather(stage, stage.drawing_order() | std::views::reverse, reach, options, [&](const Item& item) {
    return clips_let_through(item, point) && any_part(item, reach, options.time, is_near) &&
           shows_pixels_in(item, reach, options.time, images);
  });
}

std::vector<const Item*> items_touching(const Stage& stage, const Box& box, const HitOptions& options) {
  return gather(stage, stage.drawing_order(), box, options,
                [&](const Item& item) { return touches_box(item, box, options.time); });
}

BoxSearch::BoxSearch(const Stage& stage, const HitOptions& options, const std::function<bool(const Item&)>& wanted) {
  const Sight sight(stage, options.camera);
  candidates_.reserve(stage.items().size());
  for_each_item(stage.drawing_order(), [&](const Item& item) {
    const Item* instance = options.inner ? nullptr : item.instance;
    if (item.visible && item.draws && sight.sees(item) && wanted(instance != nullptr ? *instance : item))
      candidates_.push_back({item.bounds, &item, instance, item.clip == nullptr && !may_pass_bounds(item)});
  });
}

std::vector<const Item*> BoxSearch::touching(const Box& box, double time) const {
  Finds found;
  for (const auto& [bounds, item, instance, plain] : candidates_) {
    const bool near = plain ? bounds.overlaps(box) : may_touch(*item, box);
    if (near && ((plain && holds(box, bounds)) || touches_box(*item, box, time))) found.add(item, instance);
  }
  return std::move(found.items);
}

}  // namespace troupe
