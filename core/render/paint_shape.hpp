// Draws a shape as triangles, with edges that fade over one pixel.
#pragma once

#include "core/render/list_builder.hpp"
#include "core/scene/shape.hpp"

namespace troupe {

/// `to_pixels` leads from the shape's own coordinates to the picture's.
void paint_shape(ListBuilder& list, const Patch& white, const Shape& shape, const Transform& to_pixels, Color tint);

}  // namespace troupe
