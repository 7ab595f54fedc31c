// Draws an emitter's particles.
#pragma once

#include "core/render/easel.hpp"
#include "core/scene/effects.hpp"

namespace troupe {

/// Around all that it may draw, with room for the strays; nothing if that cannot be told.
std::optional<Box> widest_reach(const Emitter& emitter);

/// `to_pixels` leads from the emitter's own coordinates to the picture's. Unless it `may_glow`, it covers what is
/// behind it, as it must on a clear picture of its own.
void paint_particles(Easel& easel, const Emitter& emitter, double seconds, const Transform& to_pixels, Color tint,
                     bool may_glow);

}  // namespace troupe
