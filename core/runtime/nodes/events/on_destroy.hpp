// The behaviour node `on_destroy`.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition on_destroy_node() {
  return event(Event::destroy,
               {.name = "on_destroy",
                .help = "At the end of the step in which its object is destroyed, but not when its scene ends.",
                .keywords = "die delete"},
               [](Call& call) { call.go(); });
}

}  // namespace troupe::runtime::nodes
