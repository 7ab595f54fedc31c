// The behaviour node `min`.
#pragma once

#include "core/runtime/nodes/maths/arithmetic.hpp"

namespace troupe::runtime::nodes {

inline Definition min_node() {
  return pure(of_two({.name = "min", .help = "The lesser of two.", .keywords = "minimum"}),
              [](Call& call) { calculate_two(call, [](double a, double b) { return std::min(a, b); }); });
}

}  // namespace troupe::runtime::nodes
