// The behaviour node `sin`.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition sin_node() {
  return pure({.name = "sin",
               .label = "Sine",
               .help = "The sine of an angle.",
               .inputs = {port::number("degrees")},
               .outputs = {port::number("value")},
               .keywords = "wave bob"},
              [](Call& call) { call.give(Transform::of({.rotation = call.number("degrees")}).x.y); });
}

}  // namespace troupe::runtime::nodes
