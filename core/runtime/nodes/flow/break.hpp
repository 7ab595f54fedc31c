// The behaviour node `break`.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition break_node() {
  return flow({.name = "break", .help = "Leaves the innermost loop, and goes on after it."},
              [](Call& call) { call.leave_loop(); });
}

}  // namespace troupe::runtime::nodes
