// What the pointer does to one tile's collision shapes and to its ring of terrains. It needs no window.
#pragma once

#include "core/tiles/tileset.hpp"

namespace troupe::editor {

/// A part of one entry of a tile's `collision` that can be dragged.
struct ShapeGrip {
  enum class Part { body, corner, side };
  std::size_t shape = 0;
  Part part = Part::body;
  /// Which corner, or the side after that corner, which dragging splits.
  std::size_t index = 0;
};

/// A polygon's or a line's points, or the corners of another shape's box, in the tile's pixels.
std::vector<Vec2> shape_corners(const Json& shape);
/// The middle of each side of a polygon or a line.
std::vector<Vec2> shape_middles(const Json& shape);
/// The corners and sides of the `selected` shape come first, and then the front shape under `point`.
std::optional<ShapeGrip> grip_at(const JsonArray& shapes, std::optional<std::size_t> selected, Vec2 point,
                                 double reach);
/// Keeps the keys that it does not know.
Json dragged_shape(const Json& shape, const ShapeGrip& grip, Vec2 from, Vec2 to);
/// Nothing if too few corners would be left.
std::optional<Json> without_corner(const Json& shape, std::size_t index);
/// A rectangle or an ellipse between two corners.
Json boxed_shape(std::string_view form, Vec2 first, Vec2 second);
Json polygon_shape(std::span<const Vec2> points);

/// The middle of a tile, which a blob's lone tile is marked by. The other spots are 0 to 7, clockwise from the top.
inline constexpr std::size_t middle_spot = 8;
/// `point` is in a tile one unit wide. Nothing where this kind of set has no spot.
std::optional<std::size_t> spot_at(Match match, Vec2 point);
/// The corners of a spot in such a tile; none if this kind of set lacks it.
std::vector<Vec2> spot_shape(Match match, std::size_t spot);
/// A tile's `terrains` with one spot painted, or with no `terrain` cleared. Null is a tile outside the set.
Json marked_ring(const Json& ring, Match match, std::size_t spot, const RecordId& terrain);

}  // namespace troupe::editor
