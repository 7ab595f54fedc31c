// The behaviour node `set_time_scale`.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition set_time_scale_node() {
  return action({.name = "set_time_scale",
                 .help = "Slows the game down or speeds it up, from 0 to 8.",
                 .inputs = {port::number("scale", 1)},
                 .keywords = "slow motion speed"},
                [](Call& call) { call.world().set_time_scale(call.number("scale")); });
}

}  // namespace troupe::runtime::nodes
