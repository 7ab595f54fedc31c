// Both renderers filter and blend with colours multiplied by their alpha, so that clear pixels leave no dark rim.
#pragma once

#include <algorithm>

#include "core/base/image.hpp"

namespace troupe {

constexpr Color premultiplied(Color color) {
  return {multiplied(color.r, color.a), multiplied(color.g, color.a), multiplied(color.b, color.a), color.a};
}

constexpr Color straightened(Color color) {
  if (color.a == 255) return color;
  if (color.a == 0) return {0, 0, 0, 0};
  const auto restore = [&](int channel) {
    return static_cast<std::uint8_t>(std::min(255, (channel * 255 + color.a / 2) / color.a));
  };
  return {restore(color.r), restore(color.g), restore(color.b), color.a};
}

}  // namespace troupe
