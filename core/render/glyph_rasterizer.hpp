// Turns a glyph of a TrueType or OpenType font into pixels, with FreeType.
#pragma once

#include <compare>
#include <map>
#include <memory>

#include "core/base/image.hpp"

struct FT_LibraryRec_;
struct FT_FaceRec_;

namespace troupe {

class Font;

/// Sizes and shifts count in quarters of a pixel.
inline constexpr int glyph_steps = 4;

struct GlyphKey {
  std::uint32_t glyph = 0;
  bool bold = false;
  int size = 0;
  /// To the right.
  int shift = 0;
  /// `Font::identity`, or zero for the built-in font.
  std::uint64_t font = 0;

  friend auto operator<=>(const GlyphKey&, const GlyphKey&) = default;
};

struct GlyphImage {
  /// White, with a clear pixel all round. Empty for a glyph with no ink.
  Image image;
  /// From the glyph's origin to the image's top left.
  int left = 0;
  int top = 0;
};

class GlyphRasterizer {
 public:
  GlyphRasterizer();
  /// `font` is the one that `key` names.
  GlyphImage rasterize(const GlyphKey& key, const std::shared_ptr<const Font>& font = {});

 private:
  using Face = std::unique_ptr<FT_FaceRec_, int (*)(FT_FaceRec_*)>;
  struct OpenFont {
    std::shared_ptr<const Font> font;
    Face face;
  };
  FT_FaceRec_* face_for(const GlyphKey& key, const std::shared_ptr<const Font>& font);

  std::unique_ptr<FT_LibraryRec_, int (*)(FT_LibraryRec_*)> library_;
  Face regular_;
  Face semibold_;
  std::map<std::uint64_t, OpenFont> open_;
};

}  // namespace troupe
