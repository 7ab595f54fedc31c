// The behaviour node `remainder`.
#pragma once

#include "core/runtime/nodes/maths/arithmetic.hpp"

namespace troupe::runtime::nodes {

inline Definition remainder_node() {
  return pure(of_two({.name = "remainder",
                      .help = "What is left of a after dividing by b, with the sign of b: -1 % 4 is 3.",
                      .symbol = "%",
                      .keywords = "modulo wrap"},
                     1),
              [](Call& call) { calculate_two(call, [](double a, double b) { return a - b * std::floor(a / b); }); });
}

}  // namespace troupe::runtime::nodes
