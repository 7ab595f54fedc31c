// The behaviour node `on_exit`.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition on_exit_node() {
  return event(Event::exit,
               {.name = "on_exit",
                .help = "In a state: when it is left. Its waits and tweens then end.",
                .outputs = {port::text("to", "", "The name of the next state.")},
                .keywords = "state machine leave"},
               [](Call& call) {
                 call.give(Value::of_text(std::string(call.happening().name)));
                 call.go();
               });
}

}  // namespace troupe::runtime::nodes
