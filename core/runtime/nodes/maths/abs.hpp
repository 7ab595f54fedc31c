// The behaviour node `abs`.
#pragma once

#include "core/runtime/nodes/maths/arithmetic.hpp"

namespace troupe::runtime::nodes {

inline Definition abs_node() {
  return pure(
      of_one({.name = "abs", .label = "Absolute", .help = "A number, or each part of a vector, without its sign."}),
      [](Call& call) { calculate(call, [](double a) { return std::abs(a); }, call.raw("a")); });
}

}  // namespace troupe::runtime::nodes
