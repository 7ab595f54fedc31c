// The behaviour node `pause_scene`.
#pragma once

#include "core/runtime/nodes/game/staging.hpp"

namespace troupe::runtime::nodes {

inline Definition pause_scene_node() {
  return action({.name = "pause_scene",
                 .help = "Pauses one running scene, or lets it go on.",
                 .inputs = {port::flag("paused", true), port::asset("scene", "scene", "With none, its own.")},
                 .keywords = "resume"},
                [](Call& call) { call.world().scenes().pause(scene_or_own(call), call.flag("paused")); });
}

}  // namespace troupe::runtime::nodes
