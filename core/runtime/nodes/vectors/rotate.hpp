// The behaviour node `rotate`.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition rotate_node() {
  return pure({.name = "rotate",
               .label = "Rotate vector",
               .help = "A vector turned clockwise.",
               .inputs = {port::vector("vector"), port::number("degrees")},
               .outputs = {port::vector("value")}},
              [](Call& call) {
                const Vec2 vector = call.vector("vector");
                call.give(Transform::of({.rotation = call.number("degrees")}).vector(vector));
              });
}

}  // namespace troupe::runtime::nodes
