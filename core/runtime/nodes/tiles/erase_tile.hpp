// The behaviour node `erase_tile`.
#pragma once

#include "core/runtime/nodes/tiles/cells.hpp"

namespace troupe::runtime::nodes {

inline Definition erase_tile_node() {
  return action({.name = "erase_tile",
                 .help = "Empties the cell at a point of the scene.",
                 .inputs = {port::vector("point"), tile_layer_port()},
                 .keywords = "tilemap remove dig clear"},
                [](Call& call) {
                  if (const auto spot = Spot::of(call)) spot->paint(call, {});
                });
}

}  // namespace troupe::runtime::nodes
