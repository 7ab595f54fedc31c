// The behaviour node `length`.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition length_node() {
  return pure({.name = "length",
               .help = "How long a vector is.",
               .inputs = {port::vector("vector")},
               .outputs = {port::number("value")},
               .keywords = "magnitude speed"},
              [](Call& call) { call.give(length(call.vector("vector"))); });
}

}  // namespace troupe::runtime::nodes
