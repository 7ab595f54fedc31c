// The behaviour node `not`.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition not_node() {
  return pure({.name = "not",
               .help = "The opposite.",
               .inputs = {port::flag("a")},
               .outputs = {port::flag("value")},
               .symbol = "not"},
              [](Call& call) { call.give(!call.flag("a")); });
}

}  // namespace troupe::runtime::nodes
