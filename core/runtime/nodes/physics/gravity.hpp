// The behaviour node `gravity`.
#pragma once

#include "core/runtime/nodes/node.hpp"
#include "core/schema/game_properties.hpp"

namespace troupe::runtime::nodes {

inline Definition gravity_node() {
  return pure({.name = "gravity",
               .help = "The gravity of its scene, in pixels a second, each second.",
               .outputs = {port::vector("value")}},
              [](Call& call) { call.give(call.self().scene->root->get(props::gravity)); });
}

}  // namespace troupe::runtime::nodes
