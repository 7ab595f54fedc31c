// The behaviour node `at_most`.
#pragma once

#include "core/runtime/nodes/logic/comparing.hpp"

namespace troupe::runtime::nodes {

inline Definition at_most_node() {
  return pure(
      comparison(
          {.name = "at_most", .help = "Whether a is less than b, or equal.", .symbol = "<=", .keywords = "compare"}),
      [](Call& call) { compare(call, "<="); });
}

}  // namespace troupe::runtime::nodes
