// Exact geometry of convex shapes, in pixels. Characters, sensors and rays use it, since Box2D's shapes have a skin.
#pragma once

#include <span>

#include "core/base/geometry.hpp"

namespace troupe::physics {

/// Shapes that overlap by less than this only touch, so that one slides over seams and fits a gap of its own size.
inline constexpr double graze = 0.01;

/// The points within `radius` of a clockwise polygon, a segment or a point.
struct Convex {
  static constexpr std::size_t most_corners = 8;
  std::array<Vec2, most_corners> corners{};
  std::size_t count = 1;
  double radius = 0;

  static Convex of(std::span<const Vec2> points, double radius = 0);
  std::span<const Vec2> points() const { return std::span(corners).first(count); }
  /// `rigid` only turns and moves.
  Convex placed(const Transform& rigid) const;
  Convex shifted(Vec2 by) const { return placed({.origin = by}); }
  Box bounds() const;
  /// The least and the most of `dot(point, direction)`.
  std::pair<double, double> extent(Vec2 direction) const;
};

struct Gap {
  /// Negative where they overlap: moving the first shape by that much against `normal` parts them.
  double distance = 0;
  /// From the second shape towards the first.
  Vec2 normal;
};
Gap gap_between(const Convex& first, const Convex& second);

struct Impact {
  /// The share of the motion that is free.
  double share = 0;
  Vec2 normal;
  /// They overlapped from the start.
  bool inside = false;
};
/// Where `moving` first runs into `still`. Moving out of an overlap is free. One of them must have an area.
std::optional<Impact> sweep(const Convex& moving, Vec2 motion, const Convex& still);
/// Where a line enters `shape`.
std::optional<Impact> trace(Vec2 from, Vec2 motion, const Convex& shape);
/// The middle of where two shapes touch, on the surface of the second.
Vec2 meeting_point(const Convex& first, const Convex& second, Vec2 normal);

/// Of a shape with a density of 1.
struct Bulk {
  double area = 0;
  Vec2 center;
  /// About `center`.
  double inertia = 0;
};
Bulk bulk_of(const Convex& shape);

constexpr Vec2 perpendicular(Vec2 v) { return {-v.y, v.x}; }
inline bool is_finite(Vec2 v) { return std::isfinite(v.x) && std::isfinite(v.y); }
/// Zero for a vector with no direction.
inline Vec2 unit(Vec2 v) {
  const double size = length(v);
  return size > 1e-12 && std::isfinite(size) ? v / size : Vec2{};
}

}  // namespace troupe::physics
