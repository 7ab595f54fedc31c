// The geometry of drawing a polygon or a path, and of editing its points. It needs no window.
#pragma once

#include <set>

#include "core/document/record.hpp"

namespace troupe::editor {

/// Whether it is a polygon or a line.
bool has_points(const Record& record);

/// A preview with this key, on an id that no record has, is a path that someone is drawing.
inline constexpr std::string_view sketch_key = "sketch";

using PointSet = std::set<std::size_t>;

struct Path {
  /// In its own coordinates. Every other point here is one of the scene.
  std::vector<Vec2> points;
  bool closed = false;
  Transform world;

  static Path of(const Record& record, const Transform& world);
  /// From what `sketch_json` wrote. Any other value gives a path with no points.
  static Path from_sketch(const Json& sketch);

  std::size_t fewest() const { return closed ? 3 : 2; }
  std::size_t edges() const { return points.size() < 2 ? 0 : points.size() - (closed && points.size() > 2 ? 0 : 1); }
  Vec2 at(std::size_t index) const { return world.point(points[index % points.size()]); }
  std::optional<std::size_t> point_near(Vec2 point, double reach) const;

  /// A place on an edge, with the index that a point would have there.
  struct Spot {
    std::size_t index = 0;
    Vec2 point;
  };
  std::optional<Spot> edge_near(Vec2 point, double reach) const;

  void insert(const Spot& spot);
  void move(const PointSet& chosen, Vec2 shift);
  /// Changes nothing, and returns false, if that would leave fewer than `fewest`.
  bool remove(const PointSet& chosen);

  /// The value of the key `points`.
  Json json() const;
  /// For showing others a path that is no record yet.
  Json sketch_json() const;
};

/// The nearest to `point` that lies straight or diagonally from `from`.
Vec2 at_even_angle(Vec2 from, Vec2 point);

}  // namespace troupe::editor
