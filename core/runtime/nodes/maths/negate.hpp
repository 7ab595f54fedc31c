// The behaviour node `negate`.
#pragma once

#include "core/runtime/nodes/maths/arithmetic.hpp"

namespace troupe::runtime::nodes {

inline Definition negate_node() {
  return pure(
      of_one(
          {.name = "negate", .help = "Changes the sign of a number or a vector.", .symbol = "-", .keywords = "minus"}),
      [](Call& call) { calculate(call, [](double a) { return 0 - a; }, call.raw("a")); });
}

}  // namespace troupe::runtime::nodes
