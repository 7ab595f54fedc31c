// The behaviour node `inputs`.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition inputs_node() {
  return pure({.name = "inputs",
               .help = "In a nested graph: the control and values that come in through its ports.",
               .shape = graphs::inputs_ports,
               .keywords = "parameters arguments"},
              nullptr);
}

}  // namespace troupe::runtime::nodes
