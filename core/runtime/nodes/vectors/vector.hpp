// The behaviour node `vector`.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition vector_node() {
  return pure({.name = "vector",
               .help = "A vector from its parts. Y points down.",
               .inputs = {port::number("x"), port::number("y")},
               .outputs = {port::vector("value")},
               .keywords = "make"},
              [](Call& call) { call.give(Vec2{call.number("x"), call.number("y")}); });
}

}  // namespace troupe::runtime::nodes
