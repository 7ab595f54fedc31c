// The behaviour node `meanwhile`.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition meanwhile_node() {
  return flow({.name = "meanwhile",
               .help = "Starts its body, and goes on without waiting for the waits and tweens in it.",
               .outputs = {flow_out("body"), flow_out()},
               .keywords = "parallel fork background"},
              [](Call& call) {
                if (!call.again()) call.visit("body", Frame::Role::fork);
              });
}

}  // namespace troupe::runtime::nodes
