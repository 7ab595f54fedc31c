// The behaviour node `angle`.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition angle_node() {
  return pure({.name = "angle",
               .help = "The way that a vector points, in degrees clockwise from the right.",
               .inputs = {port::vector("vector")},
               .outputs = {port::number("degrees")},
               .keywords = "atan2 heading"},
              [](Call& call) { call.give(angle_of(call.vector("vector"))); });
}

}  // namespace troupe::runtime::nodes
