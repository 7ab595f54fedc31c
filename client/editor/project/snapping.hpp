// Pulls what is dragged onto the grid, or into line with its neighbours' edges and centres. It needs no window.
#pragma once

#include "core/scene/stage.hpp"
#include "core/tiles/layout.hpp"

namespace troupe::editor {

struct SnapGrid {
  Layout layout;
  /// From the layout's coordinates to the scene's.
  Transform world;

  static SnapGrid square(double side) { return {{.cell_size = {side, side}}}; }
  /// That of the tilemap that `near`, which may be null, is under; else that of the stage's first visible one.
  static std::optional<SnapGrid> of_tilemap(const Stage& stage, const Item* near);

  /// Whether its lines run along the scene's axes.
  bool upright() const;
  /// The nearest corner of a cell, or where cells are no rectangles, the nearest corner or centre.
  Vec2 nearest(Vec2 point) const;
};

/// A line of the scene that shows what has lined up.
struct Guide {
  Vec2 from;
  Vec2 to;
  friend bool operator==(const Guide&, const Guide&) = default;
};

/// Those along which something may be pulled.
struct Axes {
  bool x = true;
  bool y = true;
};

struct Snap {
  Vec2 shift;
  std::vector<Guide> guides;
};

/// What of an item lines up: all that it draws, but for a shape's stroke, or else just its position.
Box snap_box(const Stage& stage, const Item& item);

/// The boxes of the visible objects in `seen`, with an instance as one. Tile layers, repeating sprites, `left_out` and
/// what is under that are passed over.
std::vector<Box> neighbours_in(const Stage& stage, const Box& seen, std::span<const Item* const> left_out);

/// The default one snaps to nothing.
struct Snapper {
  /// With more, every place would be in line with something.
  static constexpr std::size_t most_neighbours = 12;

  std::vector<Box> neighbours;
  std::optional<SnapGrid> grid;
  /// How far the nearest neighbours pull, in the scene. The grid pulls from any distance, and the nearer line wins.
  double reach = 0;

  /// An upright grid takes an edge of `moving`, and any other takes `anchor`.
  Snap snap(const Box& moving, Vec2 anchor, Axes axes = {}) const;
  Snap snap(Vec2 point, Axes axes = {}) const { return snap({point, point}, point, axes); }
};

}  // namespace troupe::editor
