// The behaviour node `greater`.
#pragma once

#include "core/runtime/nodes/logic/comparing.hpp"

namespace troupe::runtime::nodes {

inline Definition greater_node() {
  return pure(
      comparison({.name = "greater", .help = "Whether a is greater than b.", .symbol = ">", .keywords = "compare"}),
      [](Call& call) { compare(call, ">"); });
}

}  // namespace troupe::runtime::nodes
