// The behaviour node `subtract`.
#pragma once

#include "core/runtime/nodes/maths/arithmetic.hpp"

namespace troupe::runtime::nodes {

inline Definition subtract_node() {
  return pure(of_two({.name = "subtract",
                      .help = "Takes b from a: numbers or vectors.",
                      .symbol = "-",
                      .keywords = "minus difference"}),
              [](Call& call) { calculate_two(call, std::minus{}); });
}

}  // namespace troupe::runtime::nodes
