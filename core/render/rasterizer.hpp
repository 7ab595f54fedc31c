// The CPU renderer: draws a DrawList with no GPU and no window.
#pragma once

#include "core/render/draw_list.hpp"

namespace troupe {

Image rasterize(const DrawList& list);

/// Draws on a picture of the list's size, in place of its background.
Image rasterize_over(Image picture, const DrawList& list);

}  // namespace troupe
