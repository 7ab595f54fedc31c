// The behaviour node `is_paused`.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition is_paused_node() {
  return pure({.name = "is_paused", .help = "Whether the game is paused.", .outputs = {port::flag("value")}},
              [](Call& call) { call.give(call.world().paused()); });
}

}  // namespace troupe::runtime::nodes
