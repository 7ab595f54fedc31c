// The images and glyphs that a Painter has made ready to draw.
#pragma once

#include <map>
#include <unordered_map>

#include "core/render/atlas.hpp"
#include "core/render/glyph_rasterizer.hpp"

namespace troupe {

/// An area of an image, so many times across and down.
struct Cutting {
  PixelArea area;
  int across = 1;
  int down = 1;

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
  /// Stands in for an image that is not there.
  ImageLevels& placeholder() { return levels(placeholder_, {{0, 0, placeholder_->width, placeholder_->height}}); }
  /// The cutting's area must lie within the image.
  ImageLevels& levels(const std::shared_ptr<const Image>& image, const Cutting& cutting);
  const Patch& patch(ImageLevels& levels, std::size_t level) {
    return levels.patches[level].sheet != nullptr ? levels.patches[level] : prepare(levels, level);
  }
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
  std::size_t copied_ = 0;
  std::map<GlyphKey, GlyphPatch> glyphs_;
  GlyphRasterizer rasterizer_;
  std::uint64_t frame_ = 0;
  /// The frame that began with an empty atlas, and how many sheets that frame filled.
  std::uint64_t fresh_frame_ = 1;
  std::size_t sheets_needed_ = 0;
};

}  // namespace troupe
