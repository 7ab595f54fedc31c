// The behaviour node `nested`.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition nested_node() {
  return pure({.name = "nested",
               .label = "Nested graph",
               .help = "Runs another graph here, with its ports, its events and variables of its own.",
               .inputs = {port::setting(port::asset("graph", "graph"))},
               .shape = graphs::nested_ports,
               .keywords = "function call macro behaviour"},
              [](Call& call) { call.relay(); });
}

}  // namespace troupe::runtime::nodes
