// The behaviour node `on_enter`.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition on_enter_node() {
  return event(Event::enter,
               {.name = "on_enter",
                .help = "In a state: when it is entered, after its \"on_start\".",
                .outputs = {port::text("from", "", "The name of the state before, if any.")},
                .keywords = "state machine"},
               [](Call& call) {
                 call.give(Value::of_text(std::string(call.happening().name)));
                 call.go();
               });
}

}  // namespace troupe::runtime::nodes
