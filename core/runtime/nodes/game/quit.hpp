// The behaviour node `quit`.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition quit_node() {
  return action({.name = "quit", .help = "Ends the game after this step.", .keywords = "exit close"},
                [](Call& call) { call.world().quit(); });
}

}  // namespace troupe::runtime::nodes
