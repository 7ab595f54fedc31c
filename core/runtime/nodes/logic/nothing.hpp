// The behaviour node `nothing`.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition nothing_node() {
  return pure({.name = "nothing",
               .help = "No value and no object, where an input left alone would mean the behaviour's own.",
               .outputs = {port::any("value")},
               .keywords = "none null empty"},
              [](Call& call) { call.give(Value()); });
}

}  // namespace troupe::runtime::nodes
