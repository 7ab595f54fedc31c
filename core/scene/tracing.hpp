// What an image's alpha says about its shape.
#pragma once

#include "core/base/geometry.hpp"
#include "core/base/image.hpp"

namespace troupe {

/// Whether no pixel of `area` shows at all. What lies outside the image is clear.
bool is_clear(const Image& image, const Box& area);

struct Tracing {
  /// The least alpha that counts as solid.
  int threshold = 128;
  /// How far, in pixels, the outline may stray from the edge of the solid pixels to save a corner.
  double tolerance = 1;
  /// Comes before `tolerance`. At least 4.
  std::size_t most_corners = 64;
};

/// One polygon around the solid pixels of `area`: clockwise, never crossing itself, in pixels from the area's top left.
/// Holes and specks are ignored, and parts that lie apart get their convex hull. Empty if no pixel is solid.
std::vector<Vec2> trace_outline(const Image& image, const Box& area, const Tracing& tracing = {});

}  // namespace troupe
