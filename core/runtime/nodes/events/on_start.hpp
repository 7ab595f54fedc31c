// The behaviour node `on_start`.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition on_start_node() {
  return event(Event::start,
               {.name = "on_start",
                .help = "Once, when its object has come into the game. In a state, each time that is entered.",
                .keywords = "begin ready create init"},
               [](Call& call) { call.go(); });
}

}  // namespace troupe::runtime::nodes
