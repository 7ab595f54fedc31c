// Outlines of Bézier curves, and their geometry.
#pragma once

#include <vector>

#include "core/base/geometry.hpp"
#include "core/base/id.hpp"
#include "core/base/result.hpp"

namespace troupe::art {

/// Of one piece of vector art.
inline constexpr std::size_t most_points = 50'000;

struct Anchor {
  Vec2 at;
  /// The handles, relative to `at`.
  Vec2 in;
  Vec2 out;
  /// Its record, if it has one.
  RecordId id;
};

struct Curve {
  std::array<Vec2, 4> points;

  Vec2 at(double share) const;
  bool straight() const { return points[0] == points[1] && points[2] == points[3]; }
  /// The two curves that together are this one.
  std::pair<Curve, Curve> split(double share) const;
};

struct Contour {
  std::vector<Anchor> anchors;
  bool closed = true;

  std::size_t curve_count() const { return anchors.size() < 2 ? 0 : anchors.size() - (closed ? 0 : 1); }
  /// From that anchor to the next.
  Curve curve(std::size_t index) const;
  /// Corners that stray no more than `tolerance` from it.
  std::vector<Vec2> flattened(double tolerance) const;
};

using Outline = std::vector<Contour>;

// Each is centred on 0,0.
Outline rectangle_outline(Vec2 size, Vec2 radii);
Outline ellipse_outline(Vec2 size);
Outline polygon_outline(Vec2 size, int sides, double star);

Outline transformed(Outline outline, const Transform& transform);
Box bounds_of(const Outline& outline);
std::size_t point_count(const Outline& outline);
bool encloses(const Outline& outline, Vec2 point, bool even_odd);

struct Spot {
  std::size_t contour = 0;
  std::size_t curve = 0;
  double share = 0;
  double distance = std::numeric_limits<double>::infinity();
};
Spot nearest_spot(const Outline& outline, Vec2 point);

/// From and to the `d` of an SVG path.
Result<Outline> read_outline(std::string_view text);
std::string outline_text(const Outline& outline);

/// To a thousandth, so that what is stored and written stays short.
inline double rounded(double number) { return std::round(number * 1000) / 1000 + 0.0; }
inline Vec2 rounded(Vec2 point) { return {rounded(point.x), rounded(point.y)}; }

}  // namespace troupe::art
