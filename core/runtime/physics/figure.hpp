// The shape that a collider's keys describe, and the convex parts that it falls into. For games, `validate` and
// editors.
#pragma once

#include "core/document/values.hpp"
#include "core/runtime/physics/convex.hpp"

namespace troupe::physics {

/// How far from its scene's origin a body may be, and a shape from its body, in pixels. Box2D's floats end there.
inline constexpr double reach = 1e6;
inline constexpr double least_size = 0.25;
inline constexpr std::size_t most_points = 512;

/// A polygon, or with a radius, a circle around one point or a capsule around two.
struct Figure {
  std::vector<Vec2> points;
  double radius = 0;

  static Figure box(const Box& box);
  static Figure capsule(Vec2 size);
  /// With curves cut into `sides` for a whole circle.
  std::vector<Vec2> outline(int sides = 32) const;
  /// A round figure that is stretched unevenly becomes a polygon.
  Figure transformed(const Transform& transform) const;
};

/// In the collider's own coordinates. Empty for the shape "sprite".
Figure figure_of(const Values& collider);
/// In the sprite's own coordinates: the outline of its frame or texture, or with none, its box. An animation gives that
/// of the first of its frames that has one.
Figure sprite_figure(const Model& model, const Values& sprite);
/// Whose outline a collider of the shape "sprite" takes: its parent, else the first sprite beside it; or null.
const Record* sprite_of(const Record& collider);

struct Part {
  Convex shape;
  /// For a polygon, what is left inside a skin of the given thickness, or of a thinner one if it must be.
  Convex core;
};
/// Fails, with a predicate such as "has a polygon that crosses itself", for whatever Box2D could not take.
Result<std::vector<Part>> parts_of(const Figure& figure, double skin = 0);

}  // namespace troupe::physics
