// Where the cells of a tilemap lie, and where a tile is drawn in one. The geometry is Tiled's.
#pragma once

#include "core/document/grid.hpp"
#include "core/document/record.hpp"
#include "core/tiles/tile.hpp"

namespace troupe {

// In the order of their properties' choices.
enum class Orientation { orthogonal, isometric, staggered, hexagonal };
enum class RenderOrder { right_down, right_up, left_down, left_up };
enum class TileFit { none, stretch, contain };

/// The steps in the lattice to the cells around one, clockwise from the top.
inline constexpr std::array<Cell, 8> ring_steps{{{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}};

/// All points are in a tile layer's own coordinates.
struct Layout {
  Orientation orientation = Orientation::orthogonal;
  Vec2 cell_size{16, 16};
  /// The top left of the box around cell 0,0; on a staggered or hexagonal grid, of where it would be unshifted.
  Vec2 offset;
  /// Every other column is shifted, in place of every other row.
  bool stagger_x = false;
  bool stagger_even = false;
  double hex_side = 0;
  RenderOrder order = RenderOrder::right_down;

  /// Of a tilemap, or of the nearest one above `record`; with none, the default. `over` is laid over that one's keys.
  static Layout of(const Record& record, const JsonObject* over = nullptr);
  friend bool operator==(const Layout&, const Layout&) = default;

  Box box(Cell cell) const;
  Vec2 center(Cell cell) const { return box(cell).center(); }
  /// Clockwise: four corners, or six.
  std::vector<Vec2> outline(Cell cell) const;
  /// Kept within `Grid::reach`.
  Cell cell_at(Vec2 point) const;
  /// Around the boxes of these cells.
  Box around(const CellBox& cells) const;
  /// Holds every cell whose box touches `area`, and some more.
  CellBox cells_near(const Box& area) const;

  /// Those that share a side with it, in the order of the sides of its `outline`.
  std::vector<Cell> neighbours(Cell cell) const;
  /// The eight cells that a terrain looks at, clockwise from the top, which on a diamond is the upper right side.
  std::array<Cell, 8> ring(Cell cell) const;
  /// Coordinates in which equal steps look equal everywhere. They differ from a cell's own only on staggered and
  /// hexagonal grids, where they run as an isometric grid's do.
  Cell to_lattice(Cell cell) const;
  Cell from_lattice(Cell point) const;
  /// Where `cell` lands when a shape that it is part of is carried from `from` to `to`.
  Cell carried(Cell cell, Cell from, Cell to) const {
    return from_lattice(to_lattice(cell) - to_lattice(from) + to_lattice(to));
  }

  /// Tiles are drawn in the order of this key.
  std::pair<std::int32_t, std::int32_t> drawing_key(Cell cell) const;
  /// From the pixels of a tile that is `size` large to the layer, with its flips, turns and offset. It stands on the
  /// bottom left of the cell's box. `tile_offset` and `fit` are its tileset's.
  Transform place(Cell cell, const Tile& tile, Vec2 size, Vec2 tile_offset = {}, TileFit fit = TileFit::none) const;
};

/// The nearest tilemap that `record` is, or is under; null if there is none.
const Record* tilemap_of(const Record& record);

/// The chunks that hold the cells of `area` and that are keys of `chunks`, in reading order. It reads whichever is
/// fewer: the chunks of the area, or those of the map.
template <class ChunkMap>
std::vector<Cell> chunks_within(const ChunkMap& chunks, const CellBox& area) {
  std::vector<Cell> found;
  if (area.empty()) return found;
  const CellBox places{Grid::chunk_of(area.min), Grid::chunk_of(area.max)};
  if (places.width() * places.height() > std::ssize(chunks)) {
    for (const auto& entry : chunks) {
      if (places.contains(entry.first)) found.push_back(entry.first);
    }
    std::ranges::sort(found);
    return found;
  }
  for (int y = places.min.y; y <= places.max.y; ++y) {
    for (int x = places.min.x; x <= places.max.x; ++x) {
      if (chunks.contains(Cell{x, y})) found.push_back({x, y});
    }
  }
  return found;
}

/// The cells of a chunk.
constexpr CellBox cells_of_chunk(Cell chunk) { return {Grid::cell_in(chunk, 0), Grid::cell_in(chunk, 255)}; }
/// With `margin` more cells on every side, unless it is empty.
constexpr CellBox grown(const CellBox& box, int margin) {
  return box.empty() ? box : CellBox{box.min - Cell{margin, margin}, box.max + Cell{margin, margin}};
}
constexpr CellBox shared_cells(const CellBox& a, const CellBox& b) {
  return {{std::max(a.min.x, b.min.x), std::max(a.min.y, b.min.y)},
          {std::min(a.max.x, b.max.x), std::min(a.max.y, b.max.y)}};
}

/// The flips and turns of a tile, about the origin.
Transform tile_turn(const Tile& tile, bool hexagonal);

}  // namespace troupe
