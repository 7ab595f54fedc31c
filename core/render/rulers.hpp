// Scene coordinates along a picture's top and left edges.
#pragma once

#include "core/render/overlay.hpp"
#include "core/render/painter.hpp"

namespace troupe {

struct Tick {
  /// Pixels from the picture's left or top.
  double at;
  std::string text;
};

/// The multiples of a round step, at least `gap` pixels apart, along a side of `pixels` that starts at `origin`.
std::vector<Tick> ticks_along(double origin, double zoom, int pixels, double gap);

/// Returns the plates that its numbers take up.
std::vector<Box> draw_rulers(Overlay& overlay, const Viewport& view);

}  // namespace troupe
