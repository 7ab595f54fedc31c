// The behaviour node `ceil`.
#pragma once

#include "core/runtime/nodes/maths/arithmetic.hpp"

namespace troupe::runtime::nodes {

inline Definition ceil_node() {
  return pure(of_one({.name = "ceil", .label = "Ceiling", .help = "Rounds up.", .keywords = "integer"}),
              [](Call& call) { calculate(call, [](double a) { return std::ceil(a); }, call.raw("a")); });
}

}  // namespace troupe::runtime::nodes
