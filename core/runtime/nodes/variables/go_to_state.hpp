// The behaviour node `go_to_state`.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition go_to_state_node() {
  return action(
      {.name = "go_to_state",
       .help = "Changes a state machine's state, as soon as a message sent now would arrive.",
       .inputs = {port::setting(port::asset("state", "state")), port::object("object", "Whose machine it is.")},
       .keywords = "transition switch"},
      [](Call& call) {
        Object* object = call.object();
        if (MachineRun* machine = object != nullptr ? call.machine(call.asset("state"), *object) : nullptr)
          call.go_to_state(*machine, call.asset("state"));
      });
}

}  // namespace troupe::runtime::nodes
