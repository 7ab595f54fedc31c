// The behaviour node `released`.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition released_node() {
  return pure({.name = "released",
               .help = "Whether an input action was let go in this step.",
               .inputs = {port::name("action", Names::action, "jump")},
               .outputs = {port::flag("value")},
               .keywords = "key up input"},
              [](Call& call) { call.give(call.world().input().released(call.text("action"))); });
}

}  // namespace troupe::runtime::nodes
