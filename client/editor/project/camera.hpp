// The part of a scene that the scene view shows, and the way between window and scene coordinates.
#pragma once

#include "core/base/geometry.hpp"

namespace troupe::editor {

struct Camera {
  static constexpr double least_zoom = 1.0 / 256;
  static constexpr double most_zoom = 128;

  Vec2 center;
  /// Pixels of the window for one unit of the scene.
  double zoom = 1;
  /// Where the view is in the window. Empty until it has been drawn.
  Box area;

  Vec2 to_window(Vec2 point) const { return (point - center) * zoom + area.center(); }
  Vec2 to_scene(Vec2 pixel) const { return (pixel - area.center()) / zoom + center; }
  Box seen() const { return {to_scene(area.min), to_scene(area.max)}; }

  void look_at(Vec2 point, double new_zoom) {
    constexpr double farthest = 1e9;
    if (!std::isfinite(point.x + point.y + new_zoom)) return;
    center = {std::clamp(point.x, -farthest, farthest), std::clamp(point.y, -farthest, farthest)};
    zoom = std::clamp(new_zoom, least_zoom, most_zoom);
  }
  /// Keeps the scene point under `pixel` where it is.
  void zoom_about(Vec2 pixel, double factor) {
    const Vec2 held = to_scene(pixel);
    const double new_zoom = std::clamp(zoom * factor, least_zoom, most_zoom);
    look_at(held - (pixel - area.center()) / new_zoom, new_zoom);
  }
  /// Shows all of `box` with a margin, magnified no more than `closest`.
  void fit(const Box& box, double closest) {
    if (box.empty()) return look_at({}, 1);
    const Vec2 size = box.grown(0.5).size();
    look_at(box.center(), std::min({0.92 * area.size().x / size.x, 0.92 * area.size().y / size.y, closest}));
  }
};

}  // namespace troupe::editor
