// The images and glyphs that a Painter has made ready to draw.
#pragma once

#include <map>
#include <unordered_map>

#include "core/render/atlas.hpp"
#include "core/render/glyph_rasterizer.hpp"

namespace troupe {

/// An image at its full size and halved again and again, for when it is seen from afar. Filled as needed.
struct ImageLevels {
  std::shared_ptr<const Image> image;
  std::array<Patch, 12> patches;
  std::uint64_t last_frame = 0;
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
  ImageLevels& placeholder() { return levels(placeholder_); }
  ImageLevels& levels(const std::shared_ptr<const Image>& image);
  const Patch& patch(ImageLevels& levels, std::size_t level) {
    return levels.patches[level].sheet != nullptr ? levels.patches[level] : prepare(levels, level);
  }
  const GlyphPatch& glyph(const GlyphKey& key);
  std::size_t glyph_count() const { return glyphs_.size(); }

 private:
  static std::shared_ptr<const Image> make_placeholder();
  const Patch& prepare(ImageLevels& levels, std::size_t level);

  Atlas atlas_;
  Patch white_;
  std::shared_ptr<const Image> placeholder_ = make_placeholder();
  std::unordered_map<const Image*, ImageLevels> images_;
  std::map<GlyphKey, GlyphPatch> glyphs_;
  GlyphRasterizer rasterizer_;
  std::uint64_t frame_ = 0;
  /// The frame that began with an empty atlas, and how many sheets that frame filled.
  std::uint64_t fresh_frame_ = 1;
  std::size_t sheets_needed_ = 0;
};

}  // namespace troupe
