// The behaviour node `dot`.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition dot_node() {
  return pure({.name = "dot",
               .label = "Dot product",
               .help = "Above 0 when two vectors point the same way, and below 0 when they oppose.",
               .inputs = {port::vector("a"), port::vector("b")},
               .outputs = {port::number("value")}},
              [](Call& call) {
                const Vec2 a = call.vector("a");
                call.give(dot(a, call.vector("b")));
              });
}

}  // namespace troupe::runtime::nodes
