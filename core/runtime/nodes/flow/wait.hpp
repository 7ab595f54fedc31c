// The behaviour node `wait`.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition wait_node() {
  return action({.name = "wait",
                 .help = "Goes on after some seconds; with 0, in the next step. Other events run meanwhile.",
                 .inputs = {port::number("seconds", 1), port::flag("unscaled", false, "Ignores the time scale.")},
                 .keywords = "delay sleep"},
                [](Call& call) {
                  if (!call.again()) call.sleep(call.number("seconds"), call.flag("unscaled"));
                });
}

}  // namespace troupe::runtime::nodes
