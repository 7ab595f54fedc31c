// Making and comparing pictures in tests.
#pragma once

#include "core/render/blending.hpp"

namespace troupe::test {

inline constexpr Color black{0, 0, 0};
inline constexpr Color white{255, 255, 255};
inline constexpr Color red{255, 0, 0};
inline constexpr Color green{0, 255, 0};
inline constexpr Color blue{0, 0, 255};
inline constexpr Color clear{0, 0, 0, 0};

/// Red and green above blue and clear.
inline Image four_colors() { return {2, 2, {red, green, blue, clear}}; }

/// Opaque, with no two pixels alike, for sides of up to 16.
inline Image numbered(int width, int height) {
  Image image = Image::filled(width, height);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      image.at(x, y) = {static_cast<std::uint8_t>(15 + 16 * x), static_cast<std::uint8_t>(15 + 16 * y), 128};
    }
  }
  return image;
}

/// The largest gap in any channel, with colours weighted by how much they show.
inline int difference(Color a, Color b) {
  a = premultiplied(a);
  b = premultiplied(b);
  return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b), std::abs(a.a - b.a)});
}

/// Of the pixels that either picture draws, the share that differ by at most `tolerance`.
inline double agreement(const Image& a, const Image& b, int tolerance) {
  if (a.width != b.width || a.height != b.height) return 0;
  double drawn = 0;
  double agreeing = 0;
  for (std::size_t i = 0; i < a.pixels.size(); ++i) {
    if (a.pixels[i].a == 0 && b.pixels[i].a == 0) continue;
    ++drawn;
    if (a.pixels[i] == b.pixels[i] || difference(a.pixels[i], b.pixels[i]) <= tolerance) ++agreeing;
  }
  return agreeing / drawn;
}

}  // namespace troupe::test
