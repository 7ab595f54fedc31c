// What the cells of a tile layer collide with: each cell's shapes, and those merged into outlines with no seams.
#pragma once

#include "core/tiles/autotile.hpp"

namespace troupe {

/// In the layer's coordinates.
struct Outline {
  /// The solid is to the right of travel: clockwise around a solid, and anticlockwise around a hole.
  std::vector<Vec2> points;
  bool closed = true;
  /// The only side that blocks, turned with its tile.
  Side one_way = Side::none;
  std::string surface;

  friend bool operator==(const Outline&, const Outline&) = default;
};

/// The shapes of one cell, flipped and turned with its tiles. A solid tile gives the outline of the cell.
std::vector<Outline> cell_shapes(TileReader& reader, Cell cell);

/// The shapes of the cells of `area`, with every stretch of side that two of them share taken out, and straight runs
/// made one. Cells outside `area` count as neighbours, so an outline that goes on there is left open, and the outlines
/// of two areas meet end to end. An outline is also cut where its surface changes. One-way shapes merge only with their
/// like. Costs as much as the chunks in `area` that hold something.
std::vector<Outline> solid_outlines(TileReader& reader, const CellBox& area);

}  // namespace troupe
