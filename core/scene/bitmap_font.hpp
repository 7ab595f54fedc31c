// A BMFont file, text or XML: where each letter is in an image, and how it is set.
#pragma once

#include <map>
#include <unordered_map>

#include "core/base/bytes.hpp"
#include "core/base/geometry.hpp"
#include "core/base/image.hpp"
#include "core/base/result.hpp"

namespace troupe {

/// Lengths are pixels of the image.
struct BitmapFont {
  struct Letter {
    PixelArea area;
    /// From the pen, at the top of the line, to its top left.
    Vec2 offset;
    double advance = 0;
  };

  /// The font size at which it is drawn pixel for pixel.
  double size = 0;
  double line_height = 0;
  /// From the top of a line to its baseline.
  double base = 0;
  /// As the file names it.
  std::string image;
  /// By Unicode code point.
  std::unordered_map<std::uint32_t, Letter> letters;
  std::map<std::pair<std::uint32_t, std::uint32_t>, double> kerning;

  static bool starts_as_one(ByteView bytes);
  /// An error names the line.
  static Result<BitmapFont> read(ByteView bytes);
};

}  // namespace troupe
