// The pixels that a pencil's line, an ellipse and a wide tip cover.
#pragma once

#include "core/tiles/brushes.hpp"

namespace troupe::art {

/// Adds the line from the last of `trail` to `to`. Where `perfect`, a pixel that only fills the inside of a corner is
/// taken out again, so that a slanting line is one pixel thick.
void extend_trail(std::vector<Cell>& trail, Cell to, bool perfect);

/// The ellipse that fits `box`; only its rim unless `filled`. Fails past `most_brush_cells`.
Result<std::vector<Cell>> ellipse_cells(const CellBox& box, bool filled);

/// A round tip that is `size` pixels across, around 0,0.
std::vector<Cell> tip_cells(int size);

/// `cell` flipped about the middle of `box`.
constexpr Cell mirrored(Cell cell, const CellBox& box, bool across, bool down) {
  return {across ? box.min.x + box.max.x - cell.x : cell.x, down ? box.min.y + box.max.y - cell.y : cell.y};
}

/// The written cells of `grid`, each where `place` takes it, with no strokes or stamps.
Grid placed(const Grid& grid, const std::function<Cell(Cell)>& place);

}  // namespace troupe::art
