// The behaviour node `log`.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition log_node() {
  return action({.name = "log",
                 .help = "Writes a line in the console.",
                 .inputs = {port::text("text")},
                 .keywords = "print debug"},
                [](Call& call) { call.log(call.text("text")); });
}

}  // namespace troupe::runtime::nodes
