// The behaviour node `pressed`.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition pressed_node() {
  return pure({.name = "pressed",
               .help = "Whether an input action went down in this step.",
               .inputs = {port::name("action", Names::action, "jump")},
               .outputs = {port::flag("value")},
               .keywords = "key just input"},
              [](Call& call) { call.give(call.world().input().pressed(call.text("action"))); });
}

}  // namespace troupe::runtime::nodes
