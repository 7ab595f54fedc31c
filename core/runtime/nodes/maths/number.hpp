// The behaviour node `number`.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition number_node() {
  return pure({.name = "number",
               .label = "To number",
               .help = "The number that a text spells, 1 or 0 for a flag, and else 0.",
               .inputs = {port::any("from")},
               .outputs = {port::number("value")},
               .keywords = "parse convert"},
              [](Call& call) { call.give(call.number("from")); });
}

}  // namespace troupe::runtime::nodes
