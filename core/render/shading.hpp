// The CPU renderer's side of shaders, and of other pictures that are drawn before a list.
#pragma once

#include "core/render/draw_list.hpp"

namespace troupe {

/// Gives each of the list's sheets that has a Rendering its image.
void develop(const DrawList& list);

/// How long its shader takes, in the seconds of `Effort`.
double shading_seconds(const Rendering& rendering);

}  // namespace troupe
