// Where the handles of a collider or a joint are, and the keys that dragging one sets. It needs no window.
#pragma once

#include "core/document/values.hpp"
#include "core/scene/stage.hpp"

namespace troupe::editor {

/// A collider or a joint as it is shown now. Every point and direction here is one of the scene.
struct Gripped {
  const Item& item;
  Values values;

  Vec2 origin() const { return item.world.origin; }
  /// The far end of a distance joint.
  Vec2 end() const;
  /// The direction, of length 1, that a joint's limits are measured along, or for a hinge, from.
  Vec2 heading() const;
  /// Where a joint's limit of this value is shown. `arm` is the radius of a hinge's arc.
  Vec2 limit_at(double limit, double arm) const;
  bool limited() const;
};

struct Grip {
  enum class Kind : std::uint8_t { move, side, radius, point, edge, end, axis, lower, upper };
  Kind kind = Kind::move;
  std::string name;
  Vec2 at;
  /// For a side or a corner, from -1 to 1 across the shape.
  Vec2 place;
  /// For a point; for an edge, the index that a new point would have.
  std::size_t index = 0;
};

/// The one that moves it is first. `arm` is how far out those stand that have no distance of their own.
std::vector<Grip> grips_of(const Gripped& gripped, double arm);

/// The keys once `grip` is at `to`. With `centered`, a side takes its opposite along.
JsonObject dragged_keys(const Gripped& gripped, const Grip& grip, Vec2 to, bool centered);

/// What a drag of it does, as the start of an undo step's sentence.
std::string_view verb_of(const Grip& grip);

}  // namespace troupe::editor
