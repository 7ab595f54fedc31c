// A decoded picture, and where the code that draws gets them from.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/color.hpp"

namespace troupe {

/// The product of two channels, where 255 stands for one.
constexpr std::uint8_t multiplied(unsigned a, unsigned b) {
  const unsigned product = a * b + 128;
  return static_cast<std::uint8_t>((product + (product >> 8)) >> 8);
}
constexpr Color multiplied(Color a, Color b) {
  return {multiplied(a.r, b.r), multiplied(a.g, b.g), multiplied(a.b, b.b), multiplied(a.a, b.a)};
}

struct PixelArea {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;

  friend constexpr bool operator==(const PixelArea&, const PixelArea&) = default;
};

/// sRGB with straight alpha, in rows from the top.
struct Image {
  int width = 0;
  int height = 0;
  std::vector<Color> pixels;

  static Image filled(int width, int height, Color color = {0, 0, 0, 0});

  Color at(int x, int y) const { return pixels[offset(x, y)]; }
  Color& at(int x, int y) { return pixels[offset(x, y)]; }
  std::size_t offset(int x, int y) const { return static_cast<std::size_t>(y) * width + x; }

  /// `area`, which starts at no negative place, without what lies past the right and the bottom.
  PixelArea within(const PixelArea& area) const;
  /// Whatever of the area lies outside the image is clear.
  Image cropped(int left, int top, int new_width, int new_height) const;
  /// Half the size, rounded up, with each pixel the mean of those that it covers.
  Image halved() const;

  friend bool operator==(const Image&, const Image&) = default;
};

/// Gives the image of the file with a hash, or null if it is missing, damaged or not loaded yet. It is asked about
/// once a texture for each frame or hit test, so it must not block, and should give the same pointer every time.
using ImageSource = std::function<std::shared_ptr<const Image>(std::string_view hash)>;

/// Gives the bytes of the font file with a hash, or null if it is missing or not loaded yet. A Stage keeps what it is
/// given, and asks again in each update for what it lacks.
using FontSource = std::function<std::shared_ptr<const std::string>(std::string_view hash)>;

}  // namespace troupe
