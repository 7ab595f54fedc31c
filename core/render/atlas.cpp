#include "core/render/atlas.hpp"

#include <algorithm>

namespace troupe {

Patch Atlas::add(const Image& image) {
  const PixelArea room = reserve(image.width + 2, image.height + 2);
  for (int y = 0; y < room.height; ++y) {
    const int row = std::clamp(y - 1, 0, image.height - 1);
    for (int x = 0; x < room.width; ++x) {
      pixels_->at(room.x + x, room.y + y) = image.at(std::clamp(x - 1, 0, image.width - 1), row);
    }
  }
  sheet_->filled.push_back(room);
  return {sheet_, {room.x + 1, room.y + 1, image.width, image.height}};
}

PixelArea Atlas::reserve(int width, int height) {
  auto shelf = std::ranges::find_if(shelves_, [&](const Shelf& candidate) {
    return candidate.used_width + width <= side && height <= candidate.height && candidate.height <= 2 * height + 8;
  });
  if (shelf == shelves_.end()) {
    int top = shelves_.empty() ? side : shelves_.back().top + shelves_.back().height;
    if (top + height > side) {
      pixels_ = std::make_shared<Image>(Image::filled(side, side));
      sheet_ = std::make_shared<Sheet>(pixels_);
      shelves_.clear();
      ++sheet_count_;
      top = 0;
    }
    shelf = shelves_.insert(shelves_.end(), {top, std::min(side - top, (height + 7) / 8 * 8), 0});
  }
  shelf->used_width += width;
  return {shelf->used_width - width, shelf->top, width, height};
}

}  // namespace troupe
