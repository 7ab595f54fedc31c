// The behaviour node `on_late_update`.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition on_late_update_node() {
  return event(Event::late_update,
               {.name = "on_late_update",
                .help = "Every step, after physics and collisions.",
                .outputs = {port::number("delta", 0, "The step's seconds.")},
                .keywords = "tick frame"},
               [](Call& call) {
                 call.give(call.world().delta());
                 call.go();
               });
}

}  // namespace troupe::runtime::nodes
