// The behaviour node `wait_until`.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition wait_until_node() {
  return action({.name = "wait_until",
                 .help = "Goes on as soon as a condition holds, which it tries once a step.",
                 .inputs = {port::required(port::flag("condition"))}},
                [](Call& call) {
                  if (!call.flag("condition")) call.sleep();
                });
}

}  // namespace troupe::runtime::nodes
