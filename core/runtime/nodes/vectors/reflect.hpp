// The behaviour node `reflect`.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition reflect_node() {
  return pure(
      {.name = "reflect",
       .help = "A vector bounced off a surface with this normal.",
       .inputs = {port::vector("vector"), port::vector("normal", {0, -1})},
       .outputs = {port::vector("value")},
       .keywords = "bounce mirror"},
      [](Call& call) {
        const Vec2 vector = call.vector("vector");
        const Vec2 normal = call.vector("normal");
        call.give(normal != Vec2{} ? vector - normal * (2 * dot(vector, normal) / dot(normal, normal)) : vector);
      });
}

}  // namespace troupe::runtime::nodes
