// One frame of pixel art as an image, kept up to date at the cost of the chunks that changed.
#pragma once

#include <bitset>

#include "core/art/pixels/pixel_art.hpp"

namespace troupe::art {

/// A stroke in flight is a preview on the art: this, a word of its author's own, and `{"layer", "frame", "patch"}`.
inline constexpr std::string_view stroke_prefix = "stroke/";

class Compositor {
 public:
  /// Gives the same pointer while nothing has changed. An image that it gave never changes.
  std::shared_ptr<const Image> update(const PixelArt& art, const RecordId& frame, const KeysOver& over = {});

 private:
  /// By chunk, the pixels that are to be drawn again.
  using Stale = std::unordered_map<Cell, std::bitset<std::size_t{Grid::chunk_side} * Grid::chunk_side>>;
  struct Stroke {
    RecordId layer;
    Grid patch;
  };
  void take_strokes(const PixelArt& art, const RecordId& frame, const KeysOver& over, Stale& stale);

  /// All that the image depends on, but for cells.
  std::vector<std::uint64_t> recipe_;
  /// The revision of each cel's grid.
  std::vector<std::uint64_t> seen_;
  JsonArray previewed_;
  std::vector<Stroke> strokes_;
  std::shared_ptr<const Image> image_;
};

}  // namespace troupe::art
