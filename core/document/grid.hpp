// The cells of a tile layer, or a patch of them. It has no bounds, and knows nothing of what its values mean.
#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <unordered_map>
#include <vector>

#include "core/base/bytes.hpp"

namespace troupe {

struct Cell {
  std::int32_t x = 0;
  std::int32_t y = 0;

  friend constexpr bool operator==(Cell, Cell) = default;
  /// In reading order.
  friend constexpr auto operator<=>(Cell a, Cell b) { return a.y != b.y ? a.y <=> b.y : a.x <=> b.x; }
  friend constexpr Cell operator+(Cell a, Cell b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Cell operator-(Cell a, Cell b) { return {a.x - b.x, a.y - b.y}; }
};

/// The cells from `min` to `max`, both included. The default one holds none.
struct CellBox {
  Cell min{INT32_MAX, INT32_MAX};
  Cell max{INT32_MIN, INT32_MIN};

  friend constexpr bool operator==(const CellBox&, const CellBox&) = default;
  constexpr bool empty() const { return min.x > max.x || min.y > max.y; }
  constexpr std::int64_t width() const { return empty() ? 0 : std::int64_t{max.x} - min.x + 1; }
  constexpr std::int64_t height() const { return empty() ? 0 : std::int64_t{max.y} - min.y + 1; }
  constexpr bool contains(Cell cell) const {
    return cell.x >= min.x && cell.x <= max.x && cell.y >= min.y && cell.y <= max.y;
  }
  constexpr void add(Cell cell) {
    min = {std::min(min.x, cell.x), std::min(min.y, cell.y)};
    max = {std::max(max.x, cell.x), std::max(max.y, cell.y)};
  }
};

}  // namespace troupe

template <>
struct std::hash<troupe::Cell> {
  std::size_t operator()(troupe::Cell cell) const {
    return (static_cast<std::size_t>(static_cast<std::uint32_t>(cell.y)) << 32 | static_cast<std::uint32_t>(cell.x)) *
               0x9E3779B97F4A7C15U >>
           16;
  }
};

namespace troupe {

/// Orders the patches of a grid: one more than the highest that its author had seen, then the author's client id.
struct Stamp {
  /// Of either part: what JavaScript holds exactly.
  static constexpr std::uint64_t most = (std::uint64_t{1} << 53) - 1;

  std::uint64_t count = 0;
  std::uint64_t client = 0;
  friend constexpr auto operator<=>(const Stamp&, const Stamp&) = default;
};

/// What a cell holds.
struct Paint {
  /// Into `Grid::values`. Zero is the empty value, which erasing paints.
  std::uint32_t value = 0;
  /// Names the stroke that it came from, so that undo can tell its author's paint from another's of the same value.
  std::uint32_t stroke = 0;
  Stamp stamp;
  friend constexpr auto operator<=>(const Paint&, const Paint&) = default;
};

/// A cell is unwritten, or holds a Paint, which may be the empty one. Both read as empty, but as a patch a Grid
/// overwrites only the cells that are written in it.
class Grid {
 public:
  static constexpr int chunk_side = 16;
  /// No cell lies further from 0,0 on either axis.
  static constexpr std::int32_t reach = 1 << 24;
  /// Of one patch or edit: 33 million cells if they lie together.
  static constexpr std::size_t most_chunks = std::size_t{1} << 17;
  static constexpr bool in_reach(Cell cell) {
    return cell.x >= -reach && cell.x < reach && cell.y >= -reach && cell.y < reach;
  }

  /// Stands for a Paint in the Grid that gave it. Zero is unwritten.
  using Ink = std::uint32_t;
  struct Chunk {
    /// In reading order.
    std::array<Ink, std::size_t{chunk_side} * chunk_side> inks{};
    /// The Grid's `revision` when it last changed.
    std::uint64_t revision = 0;
    /// How many cells are written, and how many of those are not empty.
    std::uint16_t written = 0;
    std::uint16_t filled = 0;
  };
  static constexpr Cell chunk_of(Cell cell) { return {cell.x >> 4, cell.y >> 4}; }
  static constexpr std::size_t index_in_chunk(Cell cell) {
    return static_cast<std::size_t>((cell.y & 15) << 4 | (cell.x & 15));
  }
  static constexpr Cell cell_in(Cell chunk, std::size_t index) {
    return {chunk.x * chunk_side + static_cast<int>(index & 15), chunk.y * chunk_side + static_cast<int>(index >> 4)};
  }

  /// Empty where there is nothing. Good until the Grid next changes.
  std::string_view at(Cell cell) const { return values_[paint_at(cell).value]; }
  const Paint& paint_at(Cell cell) const { return paints_[ink_at(cell)]; }
  Ink ink_at(Cell cell) const;
  bool written(Cell cell) const { return ink_at(cell) != 0; }

  const Paint& paint(Ink ink) const { return paints_[ink]; }
  /// Every value that it has ever held, so a reader may keep what it makes of each by its number.
  const std::vector<std::string>& values() const { return values_; }
  /// Those that are not empty and that some cell holds now. Reads every cell.
  std::vector<std::string_view> values_in_use() const;
  const std::unordered_map<Cell, Chunk>& chunks() const { return chunks_; }
  /// How many cells are written, and how many of those are not empty.
  std::size_t written() const { return written_; }
  std::size_t filled() const { return filled_; }
  /// Around the cells that are not empty. Reads every chunk, and the cells of the outermost.
  CellBox bounds() const;
  /// The written cells, chunk by chunk in no order.
  void for_each(const std::function<void(Cell, const Paint&)>& visit) const;

  /// Grows with every change.
  std::uint64_t revision() const { return revision_; }
  /// No two Grids that a Model has held share one, so with `revision` it keys a cache. Zero for any other Grid.
  std::uint64_t identity() const { return identity_; }
  void take_identity();
  std::uint64_t highest_count() const { return highest_count_; }

  /// For filling many cells with one value: look it up once, and `set` the Ink.
  Ink ink(std::string_view value, std::uint32_t stroke = 0, Stamp stamp = {});
  /// A cell out of `reach` is passed over.
  void set(Cell cell, Ink ink);
  void set(Cell cell, std::string_view value) { set(cell, ink(value)); }

  /// Takes on the content of `other`, keeping its identity and the revisions of the chunks that stay the same.
  void become(Grid other);
  /// Writes the cells that are written in `patch`.
  void overwrite(const Grid& patch);
  /// Only where the patch has the higher stamp, so that the order of merging does not matter.
  void merge(const Grid& patch);
  /// What this Grid holds in the cells that are written in `patch`; unwritten ones are given as empty.
  Grid under(const Grid& patch) const;
  /// The written cells for which `keep` holds.
  Grid filtered(const std::function<bool(Cell, const Paint&)>& keep) const;
  /// With each Paint changed by `change`, which is asked once for each.
  Grid repainted(const std::function<void(std::string& value, Paint& paint)>& change) const;
  /// The patch that gives this Grid the values of `wanted`. It has no strokes or stamps.
  Grid patch_to(const Grid& wanted) const;

  /// Equal content gives equal bytes.
  Bytes encode() const;
  /// Nothing for bytes that are damaged, or of a later version.
  static std::optional<Grid> decode(ByteView bytes);

 private:
  class Inks;
  void write(Chunk& chunk, std::size_t index, Ink ink);
  template <class Wins>
  void take(const Grid& patch, Wins wins);

  std::vector<std::string> values_{""};
  std::map<std::string, std::uint32_t, std::less<>> value_numbers_{{"", 0}};
  std::vector<Paint> paints_{Paint{}};
  std::map<Paint, Ink> inks_;
  std::unordered_map<Cell, Chunk> chunks_;
  std::size_t written_ = 0;
  std::size_t filled_ = 0;
  std::uint64_t revision_ = 0;
  std::uint64_t identity_ = 0;
  std::uint64_t highest_count_ = 0;
};

}  // namespace troupe
