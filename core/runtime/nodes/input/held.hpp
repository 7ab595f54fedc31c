// The behaviour node `held`.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition held_node() {
  return pure({.name = "held",
               .help = "Whether an input action is down, and how strongly.",
               .inputs = {port::name("action", Names::action, "jump")},
               .outputs = {port::flag("value"), port::number("strength")},
               .keywords = "key down input"},
              [](Call& call) {
                const std::string action = call.text("action");
                call.give("value", call.world().input().held(action));
                call.give("strength", call.world().input().strength(action));
              });
}

}  // namespace troupe::runtime::nodes
