// The images and glyphs that a Painter has made ready to draw.
#pragma once

#include <map>
#include <unordered_map>

#include "core/render/atlas.hpp"
#include "core/render/glyph_rasterizer.hpp"

namespace troupe {

class Artwork;

/// An area of an image, so many times across and down.
struct Cutting {
  PixelArea area;
  int across = 1;
  int down = 1;

  Vec2 size() const { return {1.0 * area.width * across, 1.0 * area.height * down}; }
  friend bool operator==(const Cutting&, const Cutting&) = default;
};

/// A cutting at its full size and halved again and again, for when it is seen from afar. Filled as needed. It is cut
/// out first, so that nothing bleeds in from its neighbours.
struct ImageLevels {
  std::shared_ptr<const Image> image;
  Cutting cutting;
  std::array<Patch, 12> patches;
  std::uint64_t last_frame = 0;
  /// The pixels that were copied out for it.
  std::size_t copied = 0;
  /// For vector art, which can also be drawn larger.
  const Artwork* sharp = nullptr;
  /// Those larger pictures in squares, by their level, column and row, each with the frame that last used it.
  std::map<std::array<int, 3>, std::pair<Patch, std::uint64_t>> squares;
};

struct GlyphPatch {
  /// No sheet for a glyph with no ink.
  Patch patch;
  int left = 0;
  int top = 0;
};

/// What it returns is good until the next `begin_frame`.
class PatchCache {
 public:
  /// Forgets what has fallen out of use.
  void begin_frame();

  const Patch& white();
  /// A white dot that fills its image, for particles.
  ImageLevels& dot(bool soft);
  /// Stands in for an image that is not there.
  ImageLevels& placeholder() { return levels(placeholder_, {{0, 0, placeholder_->width, placeholder_->height}}); }
  /// The cutting's area must lie within the image.
  ImageLevels& levels(const std::shared_ptr<const Image>& image, const Cutting& cutting);
  const Patch& patch(ImageLevels& levels, std::size_t level) {
    return levels.patches[level].sheet != nullptr ? levels.patches[level] : prepare(levels, level);
  }
  /// Has all that is made of `image` dropped as soon as `art`, which it came from, is gone.
  void tie(const std::shared_ptr<const Image>& image, const std::shared_ptr<const Artwork>& art) { arts_[image] = art; }
  /// One of `levels.squares`. `area` is its pixels in the art magnified by two to the power of its level.
  const Patch& square(ImageLevels& levels, const std::array<int, 3>& place, const PixelArea& area,
                      const ImageSource& images);
  /// `font` is the one that `key` names, or null for the built-in one.
  const GlyphPatch& glyph(const GlyphKey& key, const std::shared_ptr<const Font>& font = {});
  std::size_t glyph_count() const { return glyphs_.size(); }

 private:
  using Key = std::pair<const Image*, Cutting>;
  struct KeyHash {
    std::size_t operator()(const Key& key) const;
  };
  static std::shared_ptr<const Image> make_placeholder();
  const Patch& prepare(ImageLevels& levels, std::size_t level);

  Atlas atlas_;
  Patch white_;
  std::shared_ptr<const Image> placeholder_ = make_placeholder();
  std::unordered_map<Key, ImageLevels, KeyHash> images_;
  std::unordered_map<std::shared_ptr<const Image>, std::weak_ptr<const Artwork>> arts_;
  std::array<std::shared_ptr<const Image>, 2> dots_;
  std::size_t copied_ = 0;
  std::map<GlyphKey, GlyphPatch> glyphs_;
  GlyphRasterizer rasterizer_;
  std::uint64_t frame_ = 0;
  /// The frame that began with an empty atlas, and how many sheets that frame filled.
  std::uint64_t fresh_frame_ = 1;
  std::size_t sheets_needed_ = 0;
};

}  // namespace troupe
