// The behaviour node `less`.
#pragma once

#include "core/runtime/nodes/logic/comparing.hpp"

namespace troupe::runtime::nodes {

inline Definition less_node() {
  return pure(comparison({.name = "less", .help = "Whether a is less than b.", .symbol = "<", .keywords = "compare"}),
              [](Call& call) { compare(call, "<"); });
}

}  // namespace troupe::runtime::nodes
