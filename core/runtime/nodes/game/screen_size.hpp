// The behaviour node `screen_size`.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition screen_size_node() {
  return pure({.name = "screen_size",
               .help = "The width and height of the game's screen.",
               .outputs = {port::vector("size")},
               .keywords = "window viewport"},
              [](Call& call) { call.give(call.world().screen()); });
}

}  // namespace troupe::runtime::nodes
