// Reads cells as the tiles that they show. Terrains are resolved here, on reading, the same on every replica.
#pragma once

#include "core/tiles/tileset.hpp"

namespace troupe {

/// One tile that a cell shows.
struct ShownTile {
  /// Names a tileset and an `id`, unless it stands for a terrain that is gone or has no tiles.
  Tile tile;
  /// Null where the tileset is gone. Kept alive by the TileReader.
  const Tileset* tileset = nullptr;
};

/// What a cell shows can depend on the cells this far away on either axis.
inline constexpr int terrain_reach = 4;

/// A painted terrain may also change what the cells around it show: an empty one, or a plain tile of the same terrain
/// set, can show a transition. So ask about every cell of `chunks`, not only about those that are filled.
///
/// It points at the Model, the Tilesets and the Grids. It stays good while the Grids change, until the Tilesets do.
class TileReader {
 public:
  /// Stands for a stack of shown tiles in this reader. Zero is the empty one.
  using Look = std::uint32_t;
  using ChunkLooks = std::array<Look, std::size_t{Grid::chunk_side} * Grid::chunk_side>;

  TileReader(const Model& model, Tilesets& tilesets, const Layout& layout, const Grid& grid);
  TileReader(TileReader&&) noexcept;
  TileReader& operator=(TileReader&&) noexcept;
  ~TileReader();

  const Layout& layout() const;
  /// Lays the written cells of `patch` over the grid, in place of the last one; null for none. Call it again whenever
  /// the patch has changed.
  void lay_over(const Grid* patch);

  /// From the bottom up. Good as long as the reader.
  std::span<const ShownTile> at(Cell cell) { return tiles(look_at(cell)); }
  Look look_at(Cell cell);
  std::span<const ShownTile> tiles(Look look) const;
  /// Every Look given so far is less than this.
  std::size_t look_count() const;

  /// A whole chunk, far faster than cell by cell.
  ChunkLooks read_chunk(Cell chunk);
  /// The chunks that may show something, in reading order.
  std::vector<Cell> chunks() { return chunks_in(grown({{}, {}}, Grid::reach)); }
  std::vector<Cell> chunks_in(const CellBox& area);
  /// Whether the grid or the patch has ever held a terrain. If not, a cell shows just what it holds.
  bool has_terrains();
  /// A copy of the grid in which every cell holds the plain tiles that it shows, for an exporter.
  Grid resolved();

 private:
  class State;
  std::unique_ptr<State> state_;
};

/// The tile that best stands for a terrain in a palette; nothing if no tile shows it.
std::optional<TileId> terrain_icon(const Tileset& tileset, const RecordId& terrain);

/// A usual arrangement of the tiles of one autotile.
struct AutotileBlock {
  /// As the "layout" of the command `make_autotile`.
  std::string_view name;
  std::string_view label;
  Match match;
  int columns;
  int rows;
  /// For each tile in reading order, where the terrain goes on: 1 at the top, 2 at the top right, and so on clockwise.
  /// -1 for a gap.
  std::span<const int> masks;
};
/// "blob" (12 x 4), "blob7x7" and "edges" (4 x 4).
std::span<const AutotileBlock> autotile_blocks();

}  // namespace troupe
