#include "core/base/image.hpp"

#include <algorithm>
#include <array>

namespace troupe {
namespace {

/// Weighted by alpha, so that the hidden colour of clear pixels does not bleed in.
Color mean(const std::array<Color, 4>& colors) {
  int red = 0;
  int green = 0;
  int blue = 0;
  int alpha = 0;
  for (const Color color : colors) {
    red += color.r * color.a;
    green += color.g * color.a;
    blue += color.b * color.a;
    alpha += color.a;
  }
  if (alpha == 0) return {0, 0, 0, 0};
  const auto share = [](int sum, int weight) { return static_cast<std::uint8_t>((sum + weight / 2) / weight); };
  return {share(red, alpha), share(green, alpha), share(blue, alpha), share(alpha, 4)};
}

}  // namespace

Image Image::filled(int width, int height, Color color) {
  return {width, height, std::vector<Color>(static_cast<std::size_t>(width) * height, color)};
}

PixelArea Image::within(const PixelArea& area) const {
  return {area.x, area.y, std::clamp(width - area.x, 0, area.width), std::clamp(height - area.y, 0, area.height)};
}

Image Image::cropped(int left, int top, int new_width, int new_height) const {
  Image part = filled(new_width, new_height);
  for (int y = std::max(0, -top); y < std::min(new_height, height - top); ++y) {
    for (int x = std::max(0, -left); x < std::min(new_width, width - left); ++x) part.at(x, y) = at(left + x, top + y);
  }
  return part;
}

Image Image::halved() const {
  Image half = filled((width + 1) / 2, (height + 1) / 2);
  for (int y = 0; y < half.height; ++y) {
    const int below = std::min(2 * y + 1, height - 1);
    for (int x = 0; x < half.width; ++x) {
      const int right = std::min(2 * x + 1, width - 1);
      half.at(x, y) = mean({at(2 * x, 2 * y), at(right, 2 * y), at(2 * x, below), at(right, below)});
    }
  }
  return half;
}

}  // namespace troupe
