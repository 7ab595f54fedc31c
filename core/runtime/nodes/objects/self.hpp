// The behaviour node `self`.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition self_node() {
  return pure({.name = "self",
               .help = "The object whose behaviour this is.",
               .outputs = {port::object()},
               .keywords = "this me"},
              [](Call& call) { call.give(call.value_of(&call.self())); });
}

}  // namespace troupe::runtime::nodes
