// The behaviour node `branch`.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition branch_node() {
  return flow({.name = "branch",
               .help = "Goes one way or the other.",
               .inputs = {port::flag("condition")},
               .outputs = {flow_out("true"), flow_out("false")},
               .keywords = "if else"},
              [](Call& call) {
                if (call.flag("condition")) return call.go("true");
                call.go("false");
              });
}

}  // namespace troupe::runtime::nodes
