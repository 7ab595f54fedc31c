// Shapes text with HarfBuzz and breaks it into lines. The result is the same at every zoom.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/base/color.hpp"
#include "core/base/geometry.hpp"

struct hb_font_t;

namespace troupe {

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

  friend bool operator==(const TextStyle&, const TextStyle&) = default;
};

struct PlacedGlyph {
  /// Its number in the font.
  std::uint32_t glyph = 0;
  /// On the baseline.
  Vec2 origin;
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
  using Font = std::unique_ptr<hb_font_t, void (*)(hb_font_t*)>;
  Font regular_;
  Font semibold_;
};

}  // namespace troupe
