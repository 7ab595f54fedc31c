// The behaviour node `lower`.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition lower_node() {
  return pure({.name = "lower",
               .label = "Lower case",
               .help = "A text with the letters A to Z in lower case.",
               .inputs = {port::text("text")},
               .outputs = {port::text("value")}},
              [](Call& call) { call.give(call.made_text(lowered(call.text("text")))); });
}

}  // namespace troupe::runtime::nodes
