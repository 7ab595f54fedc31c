// The behaviour node `or`.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition or_node() {
  return pure({.name = "or",
               .help = "Whether either holds. If a does, b is not worked out.",
               .inputs = {port::flag("a"), port::flag("b")},
               .outputs = {port::flag("value")},
               .symbol = "or"},
              [](Call& call) { call.give(call.flag("a") || call.flag("b")); });
}

}  // namespace troupe::runtime::nodes
