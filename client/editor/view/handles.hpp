// The scale and rotate handles around the selection, as they stand in the window.
#pragma once

#include "client/editor/project/camera.hpp"
#include "client/editor/project/gesture.hpp"

namespace troupe::editor {

struct Handle {
  Gesture::Kind kind;
  /// As `Frame::at` takes it.
  Vec2 place;
  Vec2 pixel;
  std::string_view name;
};

/// A frame that is small on the screen has fewer, so that its middle can still be dragged.
std::vector<Handle> handles_of(const Frame& frame, const Camera& camera);
const Handle* handle_at(std::span<const Handle> handles, Vec2 pixel);
void paint_handles(const Frame& frame, const Camera& camera, std::span<const Handle> handles);

}  // namespace troupe::editor
