// The behaviour node `once`.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition once_node() {
  return remembering(flow({.name = "once",
                           .help = "Runs its body only the first time. In a state, once each time that is entered.",
                           .outputs = {flow_out("body"), flow_out()}},
                          [](Call& call) {
                            if (!std::exchange(call.memory(), Value(true)).flag()) call.visit("body");
                          }));
}

}  // namespace troupe::runtime::nodes
