// The behaviour node `while`.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition while_node() {
  return flow({.name = "while",
               .help = "Runs its body for as long as a condition holds. To go on over several steps it needs a wait.",
               .inputs = {port::flag("condition", true)},
               .outputs = {flow_out("body"), flow_out()},
               .keywords = "loop forever"},
              [](Call& call) {
                if (call.flag("condition")) call.visit("body", Frame::Role::loop);
              });
}

}  // namespace troupe::runtime::nodes
