// The behaviour node `not_equal`.
#pragma once

#include "core/runtime/nodes/logic/comparing.hpp"

namespace troupe::runtime::nodes {

inline Definition not_equal_node() {
  return pure(
      comparison({.name = "not_equal", .help = "Whether two values differ.", .symbol = "!=", .keywords = "compare"}),
      [](Call& call) { compare(call, "!="); });
}

}  // namespace troupe::runtime::nodes
