// Shapes text with HarfBuzz and breaks it into lines. The result is the same at every zoom.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/scene/font.hpp"

namespace troupe {

class Artwork;

struct TextStyle {
  std::string text;
  double size = 24;
  bool bold = false;
  Color color;
  /// 0 is left, 0.5 centre, 1 right.
  double align = 0;
  /// 0 never wraps.
  double wrap_width = 0;
  Vec2 pivot;
  /// The built-in font stands in if this is null, and for the letters that it lacks.
  std::shared_ptr<const Font> font;
  /// For a bitmap font, the hash of its image, and that texture's filter.
  std::string sheet;
  std::shared_ptr<const Artwork> drawn_sheet;
  bool smooth = false;

  friend bool operator==(const TextStyle&, const TextStyle&) = default;
};

struct PlacedGlyph {
  /// Its number in the font; in a bitmap font, its code point.
  std::uint32_t glyph = 0;
  /// On the baseline; in a bitmap font, its top left.
  Vec2 origin;
  /// Whether it is of the style's font, rather than the built-in one.
  bool own_font = false;
};

struct TextBlock {
  TextStyle style;
  /// As wide as the wrap width, or else the longest line, with the pivot at the origin.
  Box box;
  std::size_t lines = 0;
  /// Without the spaces.
  std::vector<PlacedGlyph> glyphs;
};

class Typesetter {
 public:
  Typesetter();
  TextBlock set(TextStyle style) const;

 private:
  Font regular_;
  Font semibold_;
};

}  // namespace troupe
