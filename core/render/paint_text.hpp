// Draws text from glyphs made for the size at which it is seen.
#pragma once

#include "core/render/easel.hpp"
#include "core/scene/typesetter.hpp"

namespace troupe {

/// `to_pixels` leads from the text's own coordinates to the picture's. Leaves out the letters of a bitmap font.
void paint_text(ListBuilder& list, PatchCache& cache, const TextBlock& text, const Transform& to_pixels, Color tint);
/// Only those.
void paint_bitmap_letters(Easel& easel, const TextBlock& text, const Transform& to_pixels, Color tint);

}  // namespace troupe
