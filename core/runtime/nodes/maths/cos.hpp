// The behaviour node `cos`.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition cos_node() {
  return pure({.name = "cos",
               .label = "Cosine",
               .help = "The cosine of an angle.",
               .inputs = {port::number("degrees")},
               .outputs = {port::number("value")},
               .keywords = "wave"},
              [](Call& call) { call.give(Transform::of({.rotation = call.number("degrees")}).x.x); });
}

}  // namespace troupe::runtime::nodes
