// Points, boxes and affine transforms. Units are pixels, y points down, and degrees turn clockwise.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <optional>

namespace troupe {

struct Vec2 {
  double x = 0;
  double y = 0;

  friend constexpr bool operator==(Vec2, Vec2) = default;
  friend constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr Vec2 operator-(Vec2 a) { return {-a.x, -a.y}; }
  friend constexpr Vec2 operator*(Vec2 a, Vec2 b) { return {a.x * b.x, a.y * b.y}; }
  friend constexpr Vec2 operator*(Vec2 a, double k) { return {a.x * k, a.y * k}; }
  friend constexpr Vec2 operator/(Vec2 a, double k) { return {a.x / k, a.y / k}; }
};

constexpr double dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
constexpr double cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
inline double length(Vec2 v) { return std::hypot(v.x, v.y); }
/// The clockwise angle from the x axis, in degrees.
double angle_of(Vec2 v);

/// An axis-aligned box. The default one holds nothing.
struct Box {
  Vec2 min{std::numeric_limits<double>::infinity(), std::numeric_limits<double>::infinity()};
  Vec2 max{-std::numeric_limits<double>::infinity(), -std::numeric_limits<double>::infinity()};

  friend constexpr bool operator==(const Box&, const Box&) = default;
  constexpr bool empty() const { return !(min.x <= max.x && min.y <= max.y); }
  constexpr Vec2 size() const { return max - min; }
  constexpr Vec2 center() const { return (min + max) / 2; }
  /// Clockwise from the top left.
  constexpr std::array<Vec2, 4> corners() const { return {min, Vec2{max.x, min.y}, max, Vec2{min.x, max.y}}; }
  constexpr Box grown(double margin) const { return {min - Vec2{margin, margin}, max + Vec2{margin, margin}}; }
  constexpr bool contains(Vec2 p) const { return p.x >= min.x && p.x <= max.x && p.y >= min.y && p.y <= max.y; }
  constexpr bool overlaps(const Box& other) const {
    return min.x <= other.max.x && max.x >= other.min.x && min.y <= other.max.y && max.y >= other.min.y;
  }
  constexpr void add(Vec2 p) { add(Box{p, p}); }
  constexpr void add(const Box& other) {
    min = {std::min(min.x, other.min.x), std::min(min.y, other.min.y)};
    max = {std::max(max.x, other.max.x), std::max(max.y, other.max.y)};
  }
};

/// Where a record stands in its parent: scaled, then turned, then moved.
struct Pose {
  Vec2 position;
  double rotation = 0;
  Vec2 scale{1, 1};
};

struct Transform {
  Vec2 x{1, 0};
  Vec2 y{0, 1};
  Vec2 origin;

  static Transform of(const Pose& pose);

  constexpr Vec2 vector(Vec2 v) const { return x * v.x + y * v.y; }
  constexpr Vec2 point(Vec2 p) const { return vector(p) + origin; }
  /// The box around the transformed `box`.
  constexpr Box around(const Box& box) const {
    if (box.empty()) return {};
    const auto between = [](Vec2 a, Vec2 b) {
      return Box{{std::min(a.x, b.x), std::min(a.y, b.y)}, {std::max(a.x, b.x), std::max(a.y, b.y)}};
    };
    const Box across = between(x * box.min.x, x * box.max.x);
    const Box down = between(y * box.min.y, y * box.max.y);
    return {across.min + down.min + origin, across.max + down.max + origin};
  }
  /// Nothing when the transform flattens the plane.
  std::optional<Transform> inverse() const;
  /// The nearest pose, mirrored on the same axis as `like` and with its rotation closest. Shear is dropped.
  Pose pose(const Pose& like = {}) const;

  friend constexpr bool operator==(const Transform&, const Transform&) = default;
  /// `inner` first, then `outer`.
  friend constexpr Transform operator*(const Transform& outer, const Transform& inner) {
    return {outer.vector(inner.x), outer.vector(inner.y), outer.point(inner.origin)};
  }
};

/// Rounds away the noise of arithmetic, so that a stored value reads 32 rather than 31.999999999999996.
double tidy(double value);
inline Vec2 tidy(Vec2 v) { return {tidy(v.x), tidy(v.y)}; }

}  // namespace troupe
