// The behaviour node `random_whole`.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition random_whole_node() {
  return pure({.name = "random_whole",
               .help = "A whole number from min to max, both included.",
               .inputs = {port::number("min", 1), port::number("max", 6)},
               .outputs = {port::number("value")},
               .keywords = "integer dice"},
              [](Call& call) {
                const double min = std::ceil(call.number("min"));
                const double max = std::max(std::floor(call.number("max")), min);
                call.give(min + std::floor((max - min + 1) * call.world().random()));
              });
}

}  // namespace troupe::runtime::nodes
