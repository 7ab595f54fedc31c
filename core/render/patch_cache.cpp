#include "core/render/patch_cache.hpp"

#include "core/base/limits.hpp"
#include "core/scene/artwork.hpp"

namespace troupe {
namespace {

constexpr int largest_packed_side = 256;
constexpr std::size_t spare_sheets = 6;
constexpr std::uint64_t idle_frames = 600;
constexpr std::uint64_t idle_square_frames = 30;

Image cut_out(const Image& image, const Cutting& cutting) {
  const PixelArea& area = cutting.area;
  Image cut = Image::filled(area.width * cutting.across, area.height * cutting.down);
  for (int y = 0; y < cut.height; ++y) {
    const auto row = std::span(image.pixels).subspan(image.offset(area.x, area.y + y % area.height), area.width);
    for (int x = 0; x < cut.width; x += area.width) std::ranges::copy(row, &cut.at(x, y));
  }
  return cut;
}

}  // namespace

void PatchCache::begin_frame() {
  if (frame_++ == fresh_frame_) sheets_needed_ = atlas_.sheet_count();
  // An atlas cannot free single patches, so it starts again once it is far larger than one frame needed.
  if (atlas_.sheet_count() > 2 * sheets_needed_ + spare_sheets) {
    atlas_ = {};
    white_ = {};
    glyphs_.clear();
    for (auto& [key, levels] : images_) {
      for (Patch& patch : levels.patches) {
        if (patch.sheet != nullptr && !patch.sheet->filled.empty()) patch = {};
      }
      levels.squares.clear();
    }
    fresh_frame_ = frame_;
  }
  std::erase_if(images_, [&](auto& entry) {
    ImageLevels& levels = entry.second;
    const auto art = arts_.find(levels.image);
    const bool idle = levels.last_frame + idle_frames < frame_ || (art != arts_.end() && art->second.expired());
    if (idle) copied_ -= levels.copied;
    std::erase_if(levels.squares,
                  [&](const auto& square) { return square.second.second + idle_square_frames < frame_; });
    return idle;
  });
  std::erase_if(arts_, [](const auto& entry) { return entry.second.expired(); });
}

std::size_t PatchCache::KeyHash::operator()(const Key& key) const {
  const auto& [area, across, down] = key.second;
  std::size_t hash = std::hash<const Image*>{}(key.first);
  for (const int part : {area.x, area.y, area.width, area.height, across, down}) {
    hash = hash * 1'000'003 + static_cast<std::size_t>(part);
  }
  return hash;
}

const Patch& PatchCache::white() {
  if (white_.sheet == nullptr) white_ = atlas_.add(Image::filled(1, 1, Color{}));
  return white_;
}

ImageLevels& PatchCache::levels(const std::shared_ptr<const Image>& image, const Cutting& cutting) {
  ImageLevels& levels = images_[{image.get(), cutting}];
  if (levels.image == nullptr) {
    levels = {image, cutting};
    const auto tied = arts_.find(image);
    const auto art = tied != arts_.end() ? tied->second.lock() : nullptr;
    if (art != nullptr && art->drawing() != nullptr && cutting.across * cutting.down == 1) levels.sharp = art.get();
  }
  levels.last_frame = frame_;
  return levels;
}

ImageLevels& PatchCache::dot(bool soft) {
  constexpr int side = 64;
  std::shared_ptr<const Image>& kept = dots_.at(soft ? 1 : 0);
  if (kept == nullptr) {
    Image image = Image::filled(side, side);
    for (int y = 0; y < side; ++y) {
      for (int x = 0; x < side; ++x) {
        const double depth = std::max(0.0, 1 - length(Vec2{x + 0.5, y + 0.5} / (side / 2.0) - Vec2{1, 1}));
        const double alpha = soft ? depth * depth * (3 - 2 * depth) : std::min(1.0, depth * side / 2);
        image.at(x, y) = {255, 255, 255, static_cast<std::uint8_t>(std::lround(255 * alpha))};
      }
    }
    kept = std::make_shared<const Image>(std::move(image));
  }
  return levels(kept, {{0, 0, side, side}});
}

const Patch& PatchCache::square(ImageLevels& levels, const std::array<int, 3>& place, const PixelArea& area,
                                const ImageSource& images) {
  auto& [patch, last_frame] = levels.squares[place];
  last_frame = frame_;
  if (patch.sheet != nullptr) return patch;
  // With a rim of its neighbours' pixels, so that no seam shows between them. At the edge of the whole it has none.
  const double scale = std::ldexp(1, place[0]);
  const PixelArea& whole = levels.cutting.area;
  const int left = area.x > whole.x * scale ? 1 : 0;
  const int top = area.y > whole.y * scale ? 1 : 0;
  const int right = area.x + area.width < (whole.x + whole.width) * scale ? 1 : 0;
  const int bottom = area.y + area.height < (whole.y + whole.height) * scale ? 1 : 0;
  Image image = levels.sharp->magnified(
      {area.x - left, area.y - top, area.width + left + right, area.height + top + bottom}, scale, images);
  if (std::max(image.width, image.height) <= largest_packed_side) {
    patch = atlas_.add(image);
  } else {
    patch = {std::make_shared<const Sheet>(std::make_shared<const Image>(std::move(image)))};
  }
  patch.area = {patch.area.x + left, patch.area.y + top, area.width, area.height};
  return patch;
}

const GlyphPatch& PatchCache::glyph(const GlyphKey& key, const std::shared_ptr<const Font>& font) {
  const auto [entry, added] = glyphs_.try_emplace(key);
  if (added) {
    const GlyphImage drawn = rasterizer_.rasterize(key, font);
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
  const Cutting& cutting = levels.cutting;
  const bool whole = cutting == Cutting{{0, 0, image->width, image->height}};
  if (!whole && levels.copied == 0 && cutting.across * cutting.down == 1) {
    const std::size_t pixels = static_cast<std::size_t>(cutting.area.width) * cutting.area.height;
    // Frames may overlap without limit. Past this they are read in place, where a smooth one's rim blends outwards.
    if (copied_ + pixels > limits::image_pixels) {
      levels.patches.fill({std::make_shared<const Sheet>(image), cutting.area});
      return levels.patches[level];
    }
    copied_ += levels.copied = pixels;
  }
  for (std::size_t at = 0; at <= level; ++at) {
    Patch& patch = levels.patches[at];
    if (patch.sheet != nullptr && patch.sheet->filled.empty()) {
      image = patch.sheet->image;
      continue;
    }
    if (at == 0 && !whole) image = std::make_shared<const Image>(cut_out(*image, cutting));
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
