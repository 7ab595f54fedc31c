// The behaviour node `and`.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition and_node() {
  return pure({.name = "and",
               .help = "Whether both hold. If a does not, b is not worked out.",
               .inputs = {port::flag("a"), port::flag("b")},
               .outputs = {port::flag("value")},
               .symbol = "and"},
              [](Call& call) { call.give(call.flag("a") && call.flag("b")); });
}

}  // namespace troupe::runtime::nodes
