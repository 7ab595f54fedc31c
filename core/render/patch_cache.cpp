#include "core/render/patch_cache.hpp"

namespace troupe {
namespace {

constexpr int largest_packed_side = 256;
constexpr std::size_t spare_sheets = 6;
constexpr std::uint64_t idle_frames = 600;

}  // namespace

void PatchCache::begin_frame() {
  if (frame_++ == fresh_frame_) sheets_needed_ = atlas_.sheet_count();
  // An atlas cannot free single patches, so it starts again once it is far larger than one frame needed.
  if (atlas_.sheet_count() > 2 * sheets_needed_ + spare_sheets) {
    atlas_ = {};
    white_ = {};
    glyphs_.clear();
    for (auto& [image, levels] : images_) {
      for (Patch& patch : levels.patches) {
        if (patch.sheet != nullptr && !patch.sheet->filled.empty()) patch = {};
      }
    }
    fresh_frame_ = frame_;
  }
  std::erase_if(images_, [&](const auto& entry) { return entry.second.last_frame + idle_frames < frame_; });
}

const Patch& PatchCache::white() {
  if (white_.sheet == nullptr) white_ = atlas_.add(Image::filled(1, 1, Color{}));
  return white_;
}

ImageLevels& PatchCache::levels(const std::shared_ptr<const Image>& image) {
  ImageLevels& levels = images_[image.get()];
  levels.image = image;
  levels.last_frame = frame_;
  return levels;
}

const GlyphPatch& PatchCache::glyph(const GlyphKey& key) {
  const auto [entry, added] = glyphs_.try_emplace(key);
  if (added) {
    const GlyphImage drawn = rasterizer_.rasterize(key);
    const bool fits = std::max(drawn.image.width, drawn.image.height) <= Atlas::side - 2;
    if (!drawn.image.pixels.empty() && fits) entry->second = {atlas_.add(drawn.image), drawn.left, drawn.top};
  }
  return entry->second;
}

std::shared_ptr<const Image> PatchCache::make_placeholder() {
  constexpr int side = 32;
  Image image = Image::filled(side, side);
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      const bool rim = x == 0 || y == 0 || x == side - 1 || y == side - 1;
      const bool light = (x / 8 + y / 8) % 2 == 0;
      image.at(x, y) = light ? Color{150, 144, 170, 170} : Color{104, 98, 126, 170};
      if (rim) image.at(x, y) = {196, 190, 216, 230};
    }
  }
  return std::make_shared<const Image>(std::move(image));
}

const Patch& PatchCache::prepare(ImageLevels& levels, std::size_t level) {
  std::shared_ptr<const Image> image = levels.image;
  for (std::size_t at = 0; at <= level; ++at) {
    Patch& patch = levels.patches[at];
    if (patch.sheet != nullptr && patch.sheet->filled.empty()) {
      image = patch.sheet->image;
      continue;
    }
    if (at > 0) image = std::make_shared<const Image>(image->halved());
    if (std::max(image->width, image->height) > largest_packed_side) {
      patch = {std::make_shared<const Sheet>(image), {0, 0, image->width, image->height}};
    } else if (at == level) {
      patch = atlas_.add(*image);
    }
  }
  return levels.patches[level];
}

}  // namespace troupe
