// The behaviour node `delta`.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition delta_node() {
  return pure({.name = "delta",
               .help = "The seconds that this step lasts: 1/60 times the time scale.",
               .outputs = {port::number("seconds")},
               .keywords = "dt time"},
              [](Call& call) { call.give(call.world().delta()); });
}

}  // namespace troupe::runtime::nodes
