// The behaviour node `sign`.
#pragma once

#include "core/runtime/nodes/maths/arithmetic.hpp"

namespace troupe::runtime::nodes {

inline Definition sign_node() {
  return pure(of_one({.name = "sign", .help = "-1, 0 or 1."}), [](Call& call) {
    calculate(call, [](double a) { return a > 0 ? 1.0 : a < 0 ? -1.0 : 0.0; }, call.raw("a"));
  });
}

}  // namespace troupe::runtime::nodes
