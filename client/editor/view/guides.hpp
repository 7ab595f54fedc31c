// What helps to place things in the scene view: the grid, the rulers, guides, and the outlines that the View menu
// offers.
#pragma once

#include "client/editor/panels/desk.hpp"
#include "client/editor/project/snapping.hpp"

namespace troupe::editor {

void paint_grid(const Camera& camera, const SnapGrid& grid, Color background);
void paint_guides(const Camera& camera, std::span<const Guide> guides);

/// In the interface's units.
inline constexpr float ruler_width = 18;
/// Over the top and the left of the view, with `marked` and the pointer shown on them.
void paint_rulers(const Camera& camera, const Box& marked, std::optional<Vec2> pointer);

/// Those that are chosen of the frames of cameras and clip areas, sprites' collision outlines, and sort lines.
void paint_chosen_outlines(Desk& desk);

}  // namespace troupe::editor
