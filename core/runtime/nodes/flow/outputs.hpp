// The behaviour node `outputs`.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition outputs_node() {
  return pure({.name = "outputs",
               .help = "In a nested graph: the control and values that go out through its ports.",
               .shape = graphs::outputs_ports,
               .keywords = "result return"},
              [](Call& call) { call.relay(); });
}

}  // namespace troupe::runtime::nodes
