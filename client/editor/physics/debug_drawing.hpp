// Draws what physics sees over a running game.
#pragma once

#include <imgui.h>

#include "core/runtime/world.hpp"

namespace troupe::editor {

/// Colliders, solid tiles, joints, contacts and rays of one scene, inside the clip rectangle of `list`. `to_screen`
/// leads from the scene to the coordinates of `list`. Call it for each camera's picture.
void draw_physics_debug(ImDrawList& list, const runtime::World& world, const runtime::RunningScene& scene,
                        const Transform& to_screen);

}  // namespace troupe::editor
