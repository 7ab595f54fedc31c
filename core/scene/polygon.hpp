// The geometry of polygons: what is inside, how they split into triangles, and the band that a stroke covers.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/base/geometry.hpp"

namespace troupe {

using Polygon = std::span<const Vec2>;

/// Positive when the corners run clockwise.
double signed_area(Polygon polygon);
/// By the even-odd rule.
bool contains(Polygon polygon, Vec2 point);
double distance_to_edge(Polygon polygon, Vec2 point);
bool touches(Polygon polygon, const Box& box);

/// Three corner indices for each triangle. Empty if the polygon crosses itself, or has too many corners to be quick.
std::vector<std::uint32_t> triangulate(Polygon polygon);

/// The step from a corner that moves both of its edges, which have these unit normals, outwards by one.
Vec2 miter(Vec2 normal_before, Vec2 normal_after);
/// Points to the left of travel, which is outwards on a clockwise polygon. Zero if the points are the same.
Vec2 unit_normal(Vec2 from, Vec2 to);

/// A cut across a stroke. The stroke is the quadrilaterals between each rib and the next.
struct Rib {
  Vec2 left;
  Vec2 right;
};
/// Joins are mitred, or bevelled where they are sharp, and ends are cut square. Neighbouring points must differ.
std::vector<Rib> stroke_ribs(Polygon path, double width, bool closed);

}  // namespace troupe
