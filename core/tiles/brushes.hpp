// The cells that a brush covers, and stamps: Grids whose written cells are painted as a whole.
#pragma once

#include "core/tiles/layout.hpp"

namespace troupe {

/// Of one rectangle, fill or move.
inline constexpr std::size_t most_brush_cells = std::size_t{1} << 22;

/// Fails for a cell beyond `Grid::reach`.
Result<> check_reach(Cell cell);
/// Also fails past `most_brush_cells`.
Result<> check_brush_area(const CellBox& area);

/// With both ends, straight on the screen. Where `joined`, and on a hexagonal grid, each shares a side with the last.
std::vector<Cell> line_cells(const Layout& layout, Cell from, Cell to, bool joined = false);

/// The box with these opposite corners.
CellBox box_between(Cell a, Cell b);
/// In reading order; only the rim unless `filled`. Fails past `most_brush_cells`.
Result<std::vector<Cell>> rectangle_cells(const CellBox& box, bool filled = true);

/// The cells that hold the same as `start` and are joined to it by sides, within `limit`. A map has no edge, so the
/// default limit is the box around the filled cells and `start`. Fails past `most` cells.
Result<std::vector<Cell>> flood_cells(const Layout& layout, const Grid& grid, Cell start,
                                      std::optional<CellBox> limit = {}, std::size_t most = most_brush_cells);

/// A patch that paints `value` in each of `cells`; an empty value erases.
Grid patch_of(std::span<const Cell> cells, std::string_view value);
/// The filled cells of `area`, where they stand, with no strokes or stamps.
Grid copy_cells(const Grid& grid, const CellBox& area);
/// The stamp moved so that its cell `from` lands on `to`, keeping its shape on staggered and hexagonal grids too.
Grid carried(const Layout& layout, const Grid& stamp, Cell from, Cell to);

/// Flips are as seen on the screen. A turn is a quarter, or on a hexagonal grid a sixth.
enum class Turn { flip_x, flip_y, clockwise, anticlockwise };

Tile turned(const Layout& layout, Tile tile, Turn turn);
/// Turns both the places of its cells, about `pivot`, and the tiles in them.
Grid turned(const Layout& layout, const Grid& stamp, Turn turn, Cell pivot = {});

/// From 0 up to 1, the same for a cell and a seed on every machine. For choosing among variants.
double cell_chance(Cell cell, std::uint64_t seed = 0);

}  // namespace troupe
