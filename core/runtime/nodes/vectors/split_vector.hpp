// The behaviour node `split_vector`.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition split_vector_node() {
  return pure({.name = "split_vector",
               .help = "The parts of a vector.",
               .inputs = {port::vector("vector")},
               .outputs = {port::number("x"), port::number("y")},
               .keywords = "break"},
              [](Call& call) {
                const Vec2 vector = call.vector("vector");
                call.give("x", vector.x);
                call.give("y", vector.y);
              });
}

}  // namespace troupe::runtime::nodes
