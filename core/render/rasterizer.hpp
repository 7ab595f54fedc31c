// The CPU renderer: draws a DrawList with no GPU and no window.
#pragma once

#include "core/render/claims.hpp"
#include "core/render/draw_list.hpp"

namespace troupe {

/// `claims`, if given, is new and of the list's size.
Image rasterize(const DrawList& list, Claims* claims = nullptr);

/// Draws on a picture of the list's size, in place of its background.
Image rasterize_over(Image picture, const DrawList& list);

}  // namespace troupe
