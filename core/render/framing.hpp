// Which part of a scene a picture shows.
#pragma once

#include "core/base/result.hpp"
#include "core/render/painter.hpp"

namespace troupe {

/// A prefab counts as a scene here.
Result<> check_scene(const Model& model, const RecordId& scene);

/// The first that is visible and not among `hidden`, or under one of those. One in a prefab counts too.
const Item* first_camera(const Stage& stage, std::span<const RecordId> hidden);

/// What the first camera sees. With none, everything that is drawn, grown on each side by `margin` times its longer
/// side.
Box default_area(const Stage& stage, std::span<const RecordId> hidden, double margin);

/// The largest view of `area` within `width` and `height`. Refuses an area that numbers cannot divide into pixels.
Result<Viewport> fitted(const Box& area, int width, int height);

inline Box area_of(const Viewport& view) {
  return {view.origin, view.origin + Vec2{view.width / view.zoom, view.height / view.zoom}};
}
inline Box in_pixels(const Box& box, const Viewport& view) {
  return {(box.min - view.origin) * view.zoom, (box.max - view.origin) * view.zoom};
}

}  // namespace troupe
