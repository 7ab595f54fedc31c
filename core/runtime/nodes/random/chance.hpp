// The behaviour node `chance`.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition chance_node() {
  return pure({.name = "chance",
               .help = "True with a probability from 0 to 1.",
               .inputs = {port::number("probability", 0.5)},
               .outputs = {port::flag("value")},
               .keywords = "random maybe"},
              [](Call& call) {
                const double probability = call.number("probability");
                call.give(call.world().random() < probability);
              });
}

}  // namespace troupe::runtime::nodes
