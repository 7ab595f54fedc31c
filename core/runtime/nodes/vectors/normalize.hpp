// The behaviour node `normalize`.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition normalize_node() {
  return pure({.name = "normalize",
               .label = "Normalise",
               .help = "A vector of length 1 that points the same way; [0, 0] stays as it is.",
               .inputs = {port::vector("vector")},
               .outputs = {port::vector("value")},
               .keywords = "unit direction"},
              [](Call& call) {
                const Vec2 vector = call.vector("vector");
                if (length(vector) > 0) call.give(vector / length(vector));
              });
}

}  // namespace troupe::runtime::nodes
