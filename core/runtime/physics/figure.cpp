#include "core/runtime/physics/figure.hpp"

#include <map>
#include <numbers>

#include "core/scene/pictures.hpp"
#include "core/scene/polygon.hpp"
#include "core/schema/asset_properties.hpp"
#include "core/schema/physics_properties.hpp"

namespace troupe::physics {
namespace {

/// Corners closer than this to each other, or to the line through their neighbours, are dropped.
constexpr double least_detail = 0.02;

using Ring = std::vector<std::uint32_t>;

std::vector<Vec2> without_needless_corners(std::span<const Vec2> points) {
  const auto needless = [](Vec2 before, Vec2 corner, Vec2 after) {
    return length(corner - before) < least_detail || length(after - corner) < least_detail ||
           std::abs(cross(corner - before, after - before)) <= least_detail / 10 * length(after - before);
  };
  std::deque<Vec2> kept;
  for (const Vec2 point : points) {
    while (kept.size() >= 2 && needless(kept[kept.size() - 2], kept.back(), point)) kept.pop_back();
    kept.push_back(point);
  }
  while (kept.size() >= 3) {
    if (needless(kept[kept.size() - 2], kept.back(), kept.front())) {
      kept.pop_back();
    } else if (needless(kept.back(), kept.front(), kept[1])) {
      kept.pop_front();
    } else {
      break;
    }
  }
  return {kept.begin(), kept.end()};
}

bool is_convex(Polygon polygon, const Ring& ring) {
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const Vec2 corner = polygon[ring[(i + 1) % ring.size()]];
    if (cross(corner - polygon[ring[i]], polygon[ring[(i + 2) % ring.size()]] - corner) <= 0) return false;
  }
  return true;
}

/// Joins triangles across their shared sides for as long as they stay convex and small enough for Box2D.
std::vector<Ring> convex_rings(Polygon polygon, const Ring& triangles) {
  std::vector<Ring> rings;
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::size_t> owners;
  const auto claim = [&](std::size_t index) {
    const Ring& ring = rings[index];
    for (std::size_t i = 0; i < ring.size(); ++i) owners[{ring[i], ring[(i + 1) % ring.size()]}] = index;
  };
  for (std::size_t i = 0; i + 2 < triangles.size(); i += 3) {
    rings.push_back({triangles[i], triangles[i + 1], triangles[i + 2]});
    claim(rings.size() - 1);
  }
  for (const auto& [side, owner] : owners) {
    const auto opposite = owners.find({side.second, side.first});
    if (side.first > side.second || opposite == owners.end()) continue;
    Ring joined = rings[owner];
    Ring other = rings[opposite->second];
    std::ranges::rotate(joined, std::ranges::find(joined, side.second));
    std::ranges::rotate(other, std::ranges::find(other, side.first));
    joined.insert(joined.end(), other.begin() + 1, other.end() - 1);
    if (joined.size() > Convex::most_corners || !is_convex(polygon, joined)) continue;
    rings[opposite->second].clear();
    rings[owner] = std::move(joined);
    claim(owner);
  }
  std::erase_if(rings, [&](const Ring& ring) { return ring.empty() || !is_convex(polygon, ring); });
  return rings;
}

Convex convex_of(Polygon polygon, const Ring& ring) {
  Convex shape{.count = ring.size()};
  for (std::size_t i = 0; i < ring.size(); ++i) shape.corners[i] = polygon[ring[i]];
  return shape;
}

std::vector<Vec2> inset(Polygon polygon, double depth) {
  std::vector<Vec2> inner;
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const Vec2 before = polygon[(i + polygon.size() - 1) % polygon.size()];
    const Vec2 after = polygon[(i + 1) % polygon.size()];
    inner.push_back(polygon[i] - miter(unit_normal(before, polygon[i]), unit_normal(polygon[i], after)) * depth);
  }
  return inner;
}

bool keeps_its_form(Polygon polygon, Polygon inner, const Ring& ring) {
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const std::uint32_t next = ring[(i + 1) % ring.size()];
    if (dot(inner[next] - inner[ring[i]], unit(polygon[next] - polygon[ring[i]])) < least_detail) return false;
  }
  return is_convex(inner, ring);
}

Result<std::vector<Part>> polygon_parts(std::span<const Vec2> points, double skin) {
  if (points.size() > most_points) return fail("has a polygon of more than {} points", most_points);
  std::vector<Vec2> polygon = without_needless_corners(points);
  if (polygon.size() < 3) return fail("has no area");
  if (signed_area(polygon) < 0) std::ranges::reverse(polygon);
  const Ring triangles = triangulate(polygon);
  if (triangles.empty()) return fail("has a polygon that crosses itself");
  Box bounds;
  for (const Vec2 point : polygon) bounds.add(point);
  if (signed_area(polygon) < least_size * std::max({bounds.size().x, bounds.size().y, least_size}) / 2) {
    return fail("is thinner than {} pixels", least_size);
  }

  const std::array inners{inset(polygon, skin), inset(polygon, skin / 2), inset(polygon, skin / 8)};
  std::vector<Part> parts;
  for (const Ring& ring : convex_rings(polygon, triangles)) {
    const auto* inner = std::ranges::find_if(inners, [&](Polygon one) { return keeps_its_form(polygon, one, ring); });
    parts.push_back({convex_of(polygon, ring), convex_of(inner != inners.end() ? *inner : polygon, ring)});
  }
  return parts;
}

/// The texture or frame whose outline and picture stand for `shown`.
const Record* outlined(const Record* shown) {
  if (shown == nullptr || !shown->is("animation") || shown->parent == nullptr) return shown;
  const RecordId first = shown->get(props::first_frame);
  const RecordId last = shown->get(props::last_frame);
  bool within = !first;
  for (const Record* part : shown->parent->children) {
    within = within || part->id == first;
    if (within && part->is("frame") && !part->get(props::outline).empty()) return part;
    if (within && part->id == last) break;
  }
  return shown;
}

}  // namespace

Figure Figure::box(const Box& box) { return {box.corners() | std::ranges::to<std::vector>()}; }

Figure Figure::capsule(Vec2 size) {
  const double radius = std::min(size.x, size.y) / 2;
  const Vec2 end = size / 2 - Vec2{radius, radius};
  return radius > 0 ? Figure{{-end, end}, radius} : box({-size / 2, size / 2});
}

std::vector<Vec2> Figure::outline(int sides) const {
  if (radius == 0 || points.empty()) return points;
  const Vec2 along = points.back() - points.front();
  const double start = std::atan2(along.y, along.x) - std::numbers::pi / 2;
  std::vector<Vec2> corners;
  for (int half = 0; half < 2; ++half) {
    for (int i = 0; i < sides / 2 + (along == Vec2{} ? 0 : 1); ++i) {
      const double angle = start + std::numbers::pi * (half + 2.0 * i / sides);
      corners.push_back((half == 0 ? points.back() : points.front()) + Vec2{std::cos(angle), std::sin(angle)} * radius);
    }
  }
  return corners;
}

Figure Figure::transformed(const Transform& transform) const {
  const double scale = length(transform.x);
  const bool even = std::abs(length(transform.y) - scale) <= 1e-3 * scale &&
                    std::abs(dot(transform.x, transform.y)) <= 1e-3 * scale * scale;
  Figure result = even ? Figure{points, radius * scale} : Figure{outline(24)};
  for (Vec2& point : result.points) point = transform.point(point);
  return result;
}

Figure figure_of(const Values& collider) {
  const Text shape = collider.get(props::collider_shape);
  const Vec2 size = collider.get(props::collider_size);
  if (shape == "box") return Figure::box({-size / 2, size / 2});
  if (shape == "capsule") return Figure::capsule(size);
  if (shape == "circle") return {{Vec2{}}, collider.get(props::collider_radius)};
  if (shape == "polygon") return {collider.get(props::collider_points)};
  return {};
}

Figure sprite_figure(const Model& model, const Values& sprite) {
  const RecordId texture = sprite.get(props::texture);
  const Record* source = outlined(model.find_live(texture));
  const Picture picture = picture_of(model, source != nullptr ? source->id : texture,
                                     TileId::parse(sprite.get(props::sprite_tile)).value_or(TileId{}));
  const Vec2 own = sprite.get(props::sprite_size);
  const Vec2 size{own.x > 0 ? own.x : picture.size.x, own.y > 0 ? own.y : picture.size.y};
  const Vec2 corner = -size * sprite.stated(props::sprite_pivot).value_or(picture.pivot);
  Figure figure{source != nullptr ? source->get(props::outline) : std::vector<Vec2>()};
  if (figure.points.empty()) return Figure::box({corner, corner + size});
  const bool flip_x = sprite.get(props::flip_x);
  const bool flip_y = sprite.get(props::flip_y);
  for (Vec2& point : figure.points) {
    const Vec2 share{point.x / picture.size.x, point.y / picture.size.y};
    point = corner + size * Vec2{flip_x ? 1 - share.x : share.x, flip_y ? 1 - share.y : share.y};
  }
  return figure;
}

const Record* sprite_of(const Record& collider) {
  if (collider.parent == nullptr || collider.parent->is("sprite")) return collider.parent;
  if (collider.parent->is("scene")) return nullptr;
  const auto beside = std::ranges::find_if(collider.parent->children, [](auto* child) { return child->is("sprite"); });
  return beside != collider.parent->children.end() ? *beside : nullptr;
}

Result<std::vector<Part>> parts_of(const Figure& figure, double skin) {
  const auto in_reach = [&](Vec2 point) {
    return std::abs(point.x) + figure.radius <= reach && std::abs(point.y) + figure.radius <= reach;
  };
  if (!std::ranges::all_of(figure.points, in_reach)) return fail("reaches further than {} pixels", reach);
  if (figure.radius == 0 || figure.points.empty()) return polygon_parts(figure.points, skin);
  if (2 * figure.radius < least_size) return fail("is thinner than {} pixels", least_size);
  const bool circle = length(figure.points.back() - figure.points.front()) < least_size;
  const Convex shape = Convex::of(std::span(figure.points).first(circle ? 1 : 2), figure.radius);
  return std::vector<Part>{{shape, shape}};
}

}  // namespace troupe::physics
