// The behaviour node `in_state`.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition in_state_node() {
  return pure({.name = "in_state",
               .help = "Whether a state machine is in a state, and for how long.",
               .inputs = {port::setting(port::asset("state", "state")), port::object("object", "Whose machine it is.")},
               .outputs = {port::flag("value"), port::number("seconds")}},
              [](Call& call) {
                Object* object = call.object();
                const MachineRun* machine = object != nullptr ? call.machine(call.asset("state"), *object) : nullptr;
                const auto seconds =
                    machine != nullptr ? Call::time_in_state(*machine, call.asset("state")) : std::nullopt;
                call.give("value", seconds.has_value());
                call.give("seconds", seconds.value_or(0));
              });
}

}  // namespace troupe::runtime::nodes
