// The behaviour node `pause_game`.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition pause_game_node() {
  return action({.name = "pause_game",
                 .help = "Pauses all but the objects with `ignoresPause`, or lets the game go on.",
                 .inputs = {port::flag("paused", true)},
                 .keywords = "resume freeze"},
                [](Call& call) { call.world().set_paused(call.flag("paused")); });
}

}  // namespace troupe::runtime::nodes
