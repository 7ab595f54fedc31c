// The behaviour node `direction`.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition direction_node() {
  return pure({.name = "direction",
               .help = "A vector that points some degrees clockwise from the right.",
               .inputs = {port::number("degrees"), port::number("length", 1)},
               .outputs = {port::vector("value")},
               .keywords = "polar forward angle"},
              [](Call& call) {
                const Vec2 way = Transform::of({.rotation = call.number("degrees")}).x;
                call.give(way * call.number("length"));
              });
}

}  // namespace troupe::runtime::nodes
