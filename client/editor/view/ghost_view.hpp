// A proposal or a comparison in the scene view: its translucent objects and their outlines.
#pragma once

#include "client/editor/project/review.hpp"
#include "core/render/painter.hpp"

namespace troupe::editor {

struct Phantom;

class GhostView {
 public:
  GhostView(Workspace& workspace, Review& review) : workspace_(workspace), review_(review) {}

  /// `scene` with the ghost and `phantom` over it, good until the next call; null if there is neither.
  const DrawList* over(const DrawList& scene, const Viewport& viewport, const Phantom& phantom);
  /// The scene that is being visited, as it would be.
  const DrawList& visited(const Viewport& viewport);
  void paint_outlines();

 private:
  void merge(Ghost& ghost, Painter& painter, const Viewport& viewport, std::uint8_t alpha);
  void paint_erased(const Ghost& ghost);
  void paint_difference(const Difference& difference, const Stage& after);

  Workspace& workspace_;
  Review& review_;
  Painter painter_;
  Painter phantom_painter_;
  DrawList merged_;
};

}  // namespace troupe::editor
