#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>

namespace troupe {

/// How many of `count` frames go in a row of a sheet: all of them while the strip stays narrow, or else enough to make
/// the sheet about square.
inline std::size_t sheet_columns(std::size_t count, std::size_t frame_width, std::size_t frame_height) {
  constexpr std::size_t widest_strip = 2048;
  if (count * frame_width <= widest_strip) return count;
  const double square = std::sqrt(static_cast<double>(count * frame_height) / static_cast<double>(frame_width));
  return std::clamp<std::size_t>(static_cast<std::size_t>(std::ceil(square)), 1, count);
}

}  // namespace troupe
