// The behaviour node `multiply`.
#pragma once

#include "core/runtime/nodes/maths/arithmetic.hpp"

namespace troupe::runtime::nodes {

inline Definition multiply_node() {
  return pure(
      of_two({.name = "multiply", .help = "Multiplies numbers or vectors.", .symbol = "*", .keywords = "times scale"},
             1),
      [](Call& call) { calculate_two(call, std::multiplies{}); });
}

}  // namespace troupe::runtime::nodes
