// The behaviour node `limit`.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition limit_node() {
  return pure({.name = "limit",
               .label = "Limit length",
               .help = "A vector that points the same way and is no longer than some length.",
               .inputs = {port::vector("vector"), port::number("length", 1)},
               .outputs = {port::vector("value")},
               .keywords = "clamp speed"},
              [](Call& call) {
                const Vec2 vector = call.vector("vector");
                const double most = std::max(call.number("length"), 0.0);
                call.give(length(vector) > most ? vector * most / length(vector) : vector);
              });
}

}  // namespace troupe::runtime::nodes
