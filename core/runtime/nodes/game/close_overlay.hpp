// The behaviour node `close_overlay`.
#pragma once

#include "core/runtime/nodes/game/staging.hpp"

namespace troupe::runtime::nodes {

inline Definition close_overlay_node() {
  return action({.name = "close_overlay",
                 .help = "Ends an overlay.",
                 .inputs = {port::asset("scene", "scene", "With none, its own.")},
                 .keywords = "scene menu resume"},
                [](Call& call) { call.world().scenes().close(scene_or_own(call)); });
}

}  // namespace troupe::runtime::nodes
