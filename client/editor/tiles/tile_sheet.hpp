// A tileset laid out for choosing from, and a guess at how an image is cut into tiles. It needs no window.
#pragma once

#include <set>

#include "core/base/image.hpp"
#include "core/tiles/tileset.hpp"

namespace troupe::editor {

using TileIds = std::set<TileId>;

/// Each tile has a slot: its place in the image, or in a collection the next of a block of equal squares.
class TileSheet {
 public:
  explicit TileSheet(std::shared_ptr<const Tileset> tileset);

  const Tileset& tileset() const { return *tileset_; }
  bool collection() const { return !tileset_->sheet; }
  /// All that there is to see.
  Box content() const;
  /// Those that overlap `area`.
  CellBox slots_in(const Box& area) const;
  Box slot_box(Cell slot) const;
  /// The nearest, for a point that is in none.
  Cell slot_near(Vec2 point) const;
  Cell slot_of(TileId tile) const;

  std::optional<TileId> tile_in(Cell slot) const;
  std::optional<TileId> tile_at(Vec2 point) const;
  TileIds tiles_in(const CellBox& slots) const;
  /// Where a tile's picture is, which in a collection may be less than its slot.
  Box tile_box(TileId tile) const;

  /// Paints the tiles as they stand here, with their top left at 0,0.
  Grid stamp_of(const TileIds& tiles) const;

 private:
  std::shared_ptr<const Tileset> tileset_;
  /// Of a collection.
  std::vector<TileId> listed_;
  int columns_ = 0;
  int rows_ = 0;
  Vec2 origin_;
  Vec2 size_;
  Vec2 pitch_;
};

struct Cut {
  Vec2 tile_size{16, 16};
  double margin = 0;
  double spacing = 0;
  friend bool operator==(const Cut&, const Cut&) = default;
};

/// From a size in the name, such as "cave_24x24", else from where the image has seams. `image` may be null.
Cut guess_cut(std::string_view name, Vec2 size, const Image* image);

}  // namespace troupe::editor
