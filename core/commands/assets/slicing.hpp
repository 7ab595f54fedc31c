// Cutting a texture into frames on a grid.
#pragma once

#include "core/document/record.hpp"

namespace troupe {

inline constexpr std::size_t most_sliced_frames = 10'000;

struct SliceGrid {
  /// The size of a cell, or with `by_count` the number of columns and rows.
  Vec2 measure{16, 16};
  bool by_count = false;
  /// Pixels between the image's top left and the first cell. By count, as many are left at the right and the bottom.
  double margin = 0;
  double spacing = 0;
  friend bool operator==(const SliceGrid&, const SliceGrid&) = default;
};

struct SliceCell {
  /// "COLUMN,ROW", from zero.
  std::string key;
  Box area;
};

/// The whole cells in an image of `size`, row by row. Fails if there are none, or more than `most_sliced_frames`.
Result<std::vector<SliceCell>> slice_cells(Vec2 size, const SliceGrid& grid);

/// The pixels of its texture that a frame covers.
Box area_of_frame(const Record& frame);

struct FrameMatch {
  /// For each cell, the texture's frame that covers exactly that; null where there is none.
  std::vector<const Record*> kept;
  std::vector<const Record*> others;
};
FrameMatch match_frames(const Record& texture, std::span<const SliceCell> cells);

}  // namespace troupe
