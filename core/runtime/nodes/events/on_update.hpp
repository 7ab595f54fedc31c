// The behaviour node `on_update`.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition on_update_node() {
  return event(Event::update,
               {.name = "on_update",
                .help = "Every step, before physics.",
                .outputs = {port::number("delta", 0, "The step's seconds.")},
                .keywords = "tick frame process"},
               [](Call& call) {
                 call.give(call.world().delta());
                 call.go();
               });
}

}  // namespace troupe::runtime::nodes
