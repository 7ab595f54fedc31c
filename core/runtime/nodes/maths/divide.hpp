// The behaviour node `divide`.
#pragma once

#include "core/runtime/nodes/maths/arithmetic.hpp"

namespace troupe::runtime::nodes {

inline Definition divide_node() {
  return pure(of_two({.name = "divide",
                      .help = "Divides a by b: numbers or vectors. Dividing by 0 is a mistake, and gives 0.",
                      .symbol = "/"},
                     1),
              [](Call& call) { calculate_two(call, std::divides{}); });
}

}  // namespace troupe::runtime::nodes
