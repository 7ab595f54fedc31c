// A proposal or a comparison in the scene view: its translucent objects and their outlines.
#pragma once

#include "client/editor/project/review.hpp"
#include "core/render/painter.hpp"

namespace troupe::editor {

class GhostView {
 public:
  GhostView(Workspace& workspace, Review& review) : workspace_(workspace), review_(review) {}

  /// `scene` with the ghost over it, good until the next call; null if there is no ghost.
  const DrawList* over(const DrawList& scene, const Viewport& viewport);
  /// The scene that is being visited, as it would be.
  const DrawList& visited(const Viewport& viewport);
  void paint_outlines();

 private:
  void paint_difference(const Difference& difference, const Stage& after);

  Workspace& workspace_;
  Review& review_;
  Painter painter_;
  DrawList merged_;
};

}  // namespace troupe::editor
