// The behaviour node `pick`.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition pick_node() {
  return pure({.name = "pick",
               .help = "One of two values, by a condition.",
               .inputs = {port::flag("condition"), port::generic("yes"), port::generic("no")},
               .outputs = {port::generic("value")},
               .keywords = "select if ternary choose"},
              [](Call& call) { call.give(call.flag("condition") ? call.raw("yes") : call.raw("no")); });
}

}  // namespace troupe::runtime::nodes
