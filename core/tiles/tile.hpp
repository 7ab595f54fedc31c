// What a cell of a tile layer holds, and its text: `TILESET:3,2 x d + TILESET:0,5 alpha=128`, or a terrain's id.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/base/geometry.hpp"
#include "core/base/id.hpp"
#include "core/base/result.hpp"

namespace troupe {

/// A tile is known by where it stands in its tileset, so that it keeps its picture when the image grows.
struct TileId {
  std::uint16_t column = 0;
  std::uint16_t row = 0;

  /// From "column,row".
  static std::optional<TileId> parse(std::string_view text);
  std::string text() const;
  /// `tile/COLUMN,ROW/KEY`, under which a tileset keeps `key` for this tile.
  std::string key(std::string_view key) const;
  friend constexpr bool operator==(TileId, TileId) = default;
  /// In reading order.
  friend constexpr auto operator<=>(TileId a, TileId b) {
    return a.row != b.row ? a.row <=> b.row : a.column <=> b.column;
  }
};

struct Tile {
  /// A tileset; with no `id`, a terrain.
  RecordId source;
  std::optional<TileId> id;
  /// `x`, `y`, `d` and `r`, which are Tiled's four flags. `d` swaps the axes before the flips; on a hexagonal grid it
  /// turns by 60 degrees instead, and `r` by 120.
  bool flip_x = false;
  bool flip_y = false;
  bool flip_diagonal = false;
  bool turn_120 = false;
  /// `alpha=128`.
  std::uint8_t alpha = 255;
  /// `offset=3,-2`, in pixels.
  Vec2 offset;

  friend bool operator==(const Tile&, const Tile&) = default;
};

/// From the bottom up; none for an empty cell.
using TileStack = std::vector<Tile>;

inline constexpr std::size_t most_stacked_tiles = 64;

Result<TileStack> parse_tiles(std::string_view text);
/// Equal stacks give equal text.
std::string tiles_text(std::span<const Tile> stack);
inline std::string tiles_text(const Tile& tile) { return tiles_text(std::span(&tile, 1)); }

}  // namespace troupe
