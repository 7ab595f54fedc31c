// What a TileView holds: each cell as a number that stands for pictures and where they go.
#pragma once

#include "core/scene/pictures.hpp"
#include "core/tiles/autotile.hpp"

namespace troupe {

struct DrawnTile {
  /// Owned by the TileContent, one for each tile of a tileset.
  const Reel* reel = nullptr;
  /// From the unit square to pixels from the top left of the cell's box.
  Transform place;
  std::uint8_t alpha = 255;
};

struct DrawnStack {
  std::vector<DrawnTile> tiles;
  /// Around its tiles, from the top left of the cell's box.
  Box extent;
  bool animated = false;
};

struct DrawnCell {
  /// The top left of its box.
  Vec2 corner;
  /// Into `TileContent::stacks`.
  TileReader::Look look = 0;
  /// The first part of its `Layout::drawing_key`.
  std::int32_t line = 0;
};

/// All areas are in the layer's own coordinates. Only `update` reads the Model.
class TileContent {
 public:
  struct Chunk {
    TileReader::ChunkLooks looks{};
    Box bounds;
    std::size_t filled = 0;
    bool animated = false;
  };
  struct Census {
    std::size_t cells = 0;
    bool animated = false;
  };

  TileContent(std::shared_ptr<const Grid> grid, const Layout& layout);
  /// `strokes` is a list of patches to lay over the grid, or null.
  void update(const Model& model, Tilesets& tilesets, ArtShelf& shelf, const Json* strokes);

  const Layout& layout() const { return layout_; }
  const Box& bounds() const { return bounds_; }
  std::uint64_t revision() const { return revision_; }
  /// No two share one, so it keys a cache.
  std::uint64_t identity() const { return identity_; }
  /// Grows whenever the stacks are numbered anew. Until then they are only added to.
  std::uint64_t numbering() const { return numbering_; }
  /// The areas that changed after `revision`; nothing if all may have.
  std::optional<std::vector<Box>> changed_since(std::uint64_t revision) const;

  const std::vector<DrawnStack>& stacks() const { return stacks_; }
  /// Around the extents of all stacks.
  const Box& widest_extent() const { return widest_extent_; }
  const Chunk* chunk(Cell place) const;

  /// About how many cells draw in `area`. It stops counting once it is past `enough`.
  Census census(const Box& area, std::size_t enough) const;
  /// Sets `cells` to those that draw in `area`, in drawing order wherever tiles could overlap.
  void gather(const Box& area, std::vector<DrawnCell>& cells) const;
  bool touches(const Box& area) const;

 private:
  CellBox cells_reaching(const Box& area) const;
  template <class Visit>
  void for_each_chunk(const Box& area, const Visit& visit) const;
  void start_over(const Model& model, Tilesets& tilesets);
  void take_strokes(const Json* strokes, std::vector<Cell>& stale);
  void read_again(Cell place);
  void add_new_stacks();
  const Reel& reel(const ShownTile& shown);

  std::shared_ptr<const Grid> grid_;
  Layout layout_;
  const Model* model_ = nullptr;
  ArtShelf* shelf_ = nullptr;
  std::optional<TileReader> reader_;
  Json strokes_;
  Grid patch_;
  std::uint64_t grid_revision_ = 0;
  std::uint64_t tilesets_revision_ = 0;

  std::unordered_map<Cell, Chunk> chunks_;
  std::vector<DrawnStack> stacks_;
  std::map<std::pair<const Tileset*, TileId>, Reel> reels_;
  Box widest_extent_;
  Box bounds_;
  std::uint64_t identity_;
  std::uint64_t numbering_ = 0;
  /// One for each of the latest revisions.
  std::deque<Box> changes_;
  std::uint64_t revision_ = 0;
};

}  // namespace troupe
