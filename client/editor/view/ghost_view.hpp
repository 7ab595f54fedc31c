// The chosen proposal in the scene view: its translucent objects, their outlines, and the banner over them.
#pragma once

#include "client/editor/panels/desk.hpp"
#include "core/render/painter.hpp"

namespace troupe::editor {

class GhostView {
 public:
  explicit GhostView(Desk& desk) : desk_(desk), workspace_(desk.workspace), proposals_(desk.proposals) {}

  /// `scene` with the ghost over it, good until the next call; null if there is no ghost.
  const DrawList* over(const DrawList& scene, const Viewport& viewport);
  /// The scene that is being visited, as it would be.
  const DrawList& visited(const Viewport& viewport);
  void paint_outlines();
  /// At the top of `area`, while any proposal waits.
  void draw_banner(const Box& area);

 private:
  void paint_difference(const Difference& difference, const Stage& after);

  Desk& desk_;
  Workspace& workspace_;
  Proposals& proposals_;
  Painter painter_;
  DrawList merged_;
};

}  // namespace troupe::editor
