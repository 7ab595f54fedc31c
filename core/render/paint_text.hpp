// Draws text from glyphs made for the size at which it is seen.
#pragma once

#include "core/render/list_builder.hpp"
#include "core/render/patch_cache.hpp"
#include "core/scene/typesetter.hpp"

namespace troupe {

/// `to_pixels` leads from the text's own coordinates to the picture's.
void paint_text(ListBuilder& list, PatchCache& cache, const TextBlock& text, const Transform& to_pixels, Color tint);

}  // namespace troupe
