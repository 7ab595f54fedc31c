// The behaviour node `floor`.
#pragma once

#include "core/runtime/nodes/maths/arithmetic.hpp"

namespace troupe::runtime::nodes {

inline Definition floor_node() {
  return pure(of_one({.name = "floor", .help = "Rounds down.", .keywords = "integer"}),
              [](Call& call) { calculate(call, [](double a) { return std::floor(a); }, call.raw("a")); });
}

}  // namespace troupe::runtime::nodes
