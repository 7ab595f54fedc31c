// The behaviour node `time`.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition time_node() {
  return pure({.name = "time",
               .help = "The game's seconds so far, which follow the time scale and the pause.",
               .outputs = {port::number("seconds"), port::number("steps"), port::number("scale")},
               .keywords = "clock frame"},
              [](Call& call) {
                call.give("seconds", call.world().time());
                call.give("steps", static_cast<double>(call.world().steps()));
                call.give("scale", call.world().time_scale());
              });
}

}  // namespace troupe::runtime::nodes
