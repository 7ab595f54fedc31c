// The behaviour node `at_least`.
#pragma once

#include "core/runtime/nodes/logic/comparing.hpp"

namespace troupe::runtime::nodes {

inline Definition at_least_node() {
  return pure(comparison({.name = "at_least",
                          .help = "Whether a is greater than b, or equal.",
                          .symbol = ">=",
                          .keywords = "compare"}),
              [](Call& call) { compare(call, ">="); });
}

}  // namespace troupe::runtime::nodes
