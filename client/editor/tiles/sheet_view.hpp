// A tileset on a canvas, in the palette and in its own tab: its tiles, its grid, and choosing tiles with the pointer.
#pragma once

#include "client/editor/tabs/image_canvas.hpp"
#include "client/editor/tiles/tile_sheet.hpp"

namespace troupe::editor {

/// Also names each tile in view for scripts, as `prefix` and "column,row".
void paint_sheet(Desk& desk, const ImageCanvas& canvas, const TileSheet& sheet, std::string_view prefix);
/// Tints the tiles, and draws a line around them.
void paint_chosen(const ImageCanvas& canvas, const TileSheet& sheet, const TileIds& tiles);
/// One tile, as large as fits in a square.
void paint_tile_icon(Desk& desk, const Tileset& tileset, TileId tile, ImVec2 top_left, float side);
/// A terrain's tile, or its colour while it has none.
void paint_terrain_icon(Desk& desk, const Tileset& tileset, const Record& terrain, ImVec2 top_left, float side);

/// A click chooses a tile and a drag a rectangle. Ctrl adds or takes away, and Shift reaches from the last click.
class TileChooser {
 public:
  /// Call just after the canvas has begun. Returns whether it changed `tiles`, or the pointer has just chosen them
  /// again.
  bool update(const ImageCanvas& canvas, const TileSheet& sheet, TileIds& tiles);
  bool busy() const { return end_.has_value(); }

 private:
  Cell start_;
  std::optional<Cell> end_;
  TileIds before_;
  bool removes_ = false;
};

}  // namespace troupe::editor
