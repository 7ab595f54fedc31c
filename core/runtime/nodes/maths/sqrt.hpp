// The behaviour node `sqrt`.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition sqrt_node() {
  return pure({.name = "sqrt",
               .label = "Square root",
               .help = "The square root.",
               .inputs = {port::number("a")},
               .outputs = {port::number("value")}},
              [](Call& call) { call.give(std::sqrt(call.number("a"))); });
}

}  // namespace troupe::runtime::nodes
