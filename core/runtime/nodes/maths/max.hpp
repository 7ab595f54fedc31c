// The behaviour node `max`.
#pragma once

#include "core/runtime/nodes/maths/arithmetic.hpp"

namespace troupe::runtime::nodes {

inline Definition max_node() {
  return pure(of_two({.name = "max", .help = "The greater of two.", .keywords = "maximum"}),
              [](Call& call) { calculate_two(call, [](double a, double b) { return std::max(a, b); }); });
}

}  // namespace troupe::runtime::nodes
