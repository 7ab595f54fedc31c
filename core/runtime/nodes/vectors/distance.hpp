// The behaviour node `distance`.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition distance_node() {
  return pure({.name = "distance",
               .help = "How far apart two points are.",
               .inputs = {port::vector("a"), port::vector("b")},
               .outputs = {port::number("value")}},
              [](Call& call) {
                const Vec2 a = call.vector("a");
                call.give(length(call.vector("b") - a));
              });
}

}  // namespace troupe::runtime::nodes
