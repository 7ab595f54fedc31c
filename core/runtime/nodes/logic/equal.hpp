// The behaviour node `equal`.
#pragma once

#include "core/runtime/nodes/logic/comparing.hpp"

namespace troupe::runtime::nodes {

inline Definition equal_node() {
  return pure(
      comparison({.name = "equal", .help = "Whether two values are the same.", .symbol = "==", .keywords = "compare"}),
      [](Call& call) { compare(call, "=="); });
}

}  // namespace troupe::runtime::nodes
