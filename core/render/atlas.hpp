// Packs small images into shared sheets, so that glyphs, shapes and small sprites go in one batch.
#pragma once

#include "core/render/draw_list.hpp"

namespace troupe {

class Atlas {
 public:
  static constexpr int side = 1024;

  /// Copies in an image at least two pixels smaller than `side`. Its rim is repeated around it, so that a smooth
  /// lookup never reaches a neighbour.
  Patch add(const Image& image);
  std::size_t sheet_count() const { return sheet_count_; }

 private:
  struct Shelf {
    int top;
    int height;
    int used_width;
  };
  PixelArea reserve(int width, int height);

  // Only the newest sheet takes more; the patches keep the older ones alive.
  std::shared_ptr<Sheet> sheet_;
  std::shared_ptr<Image> pixels_;
  std::vector<Shelf> shelves_;
  std::size_t sheet_count_ = 0;
};

}  // namespace troupe
