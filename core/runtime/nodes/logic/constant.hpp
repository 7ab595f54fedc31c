// The behaviour node `constant`.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition constant_node() {
  return pure({.name = "constant",
               .help = "A value that several nodes can share.",
               .inputs = {port::generic("value", 0.0)},
               .outputs = {port::generic("value")},
               .keywords = "literal reroute"},
              [](Call& call) { call.give(call.raw("value")); });
}

}  // namespace troupe::runtime::nodes
