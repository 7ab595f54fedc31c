// What is painted over a tile layer in the scene view: its grid, rims of cells, a stamp's ghost and solid outlines.
#pragma once

#include "client/editor/kit/theme.hpp"
#include "client/editor/panels/desk.hpp"
#include "client/editor/tiles/tile_kit.hpp"
#include "core/tiles/outlines.hpp"

namespace troupe::editor {

/// Where a tile layer is in the window.
struct LayerView {
  Layout layout;
  Transform to_window;
  Transform to_layer;
  /// In the layer's coordinates.
  Box seen;

  /// Nothing where the layer is scaled to nothing.
  static std::optional<LayerView> of(const Camera& camera, const Item& layer, const Layout& layout);
  ImVec2 point(Vec2 in_layer) const { return im(to_window.point(in_layer)); }
  Cell cell_at(ImVec2 pixel) const { return layout.cell_at(to_layer.point(vec(pixel))); }
  /// The shorter side of a cell, in pixels of the window.
  double cell_pixels() const;
};

/// Fades out as its cells get too small to aim at.
void paint_tile_grid(const LayerView& view);
void paint_rim(const LayerView& view, const Rim& rim, ImU32 color, Vec2 shift = {});
void paint_cells(const LayerView& view, const Grid& cells, ImU32 color);
/// The tiles of `patch`, faintly. A terrain shows as the tile that stands for it.
void paint_ghost(Desk& desk, const LayerView& view, const Grid& patch);

/// The merged outlines of every layer that collides. It works out a few blocks of cells a frame, and keeps them.
class SolidOverlay {
 public:
  void paint(Workspace& workspace);

 private:
  struct Block {
    /// Of the grid when this was last checked, and the latest among the chunks that it depends on.
    std::uint64_t checked = 0;
    std::optional<std::uint64_t> revision;
    std::vector<troupe::Outline> outlines;
  };
  struct Layer {
    std::tuple<std::uint64_t, std::uint64_t, Layout> source;
    std::unordered_map<Cell, Block> blocks;
  };
  /// Returns false if too much of it is in view.
  bool paint_layer(const Model& model, const Record& record, const LayerView& view, Layer& layer);

  Tilesets tilesets_;
  std::uint64_t model_key_ = 0;
  std::unordered_map<RecordId, Layer> layers_;
  int blocks_left_ = 0;
};

}  // namespace troupe::editor
