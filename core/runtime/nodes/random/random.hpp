// The behaviour node `random`.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition random_node() {
  return pure({.name = "random",
               .help = "A number from min up to max. Each action that reads it gets a new one.",
               .inputs = {port::number("min"), port::number("max", 1)},
               .outputs = {port::number("value")},
               .keywords = "range"},
              [](Call& call) {
                const double min = call.number("min");
                const double max = call.number("max");
                call.give(min + (max - min) * call.world().random());
              });
}

}  // namespace troupe::runtime::nodes
