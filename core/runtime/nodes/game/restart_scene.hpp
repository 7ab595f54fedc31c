// The behaviour node `restart_scene`.
#pragma once

#include "core/runtime/nodes/game/staging.hpp"

namespace troupe::runtime::nodes {

inline Definition restart_scene_node() {
  return action({.name = "restart_scene",
                 .help = "Loads the main scene afresh.",
                 .inputs = with_transition({}),
                 .keywords = "level reload retry"},
                [](Call& call) { call.world().scenes().restart(transition_of(call)); });
}

}  // namespace troupe::runtime::nodes
