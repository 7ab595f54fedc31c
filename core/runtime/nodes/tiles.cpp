// The nodes that read and change tiles.
#include "core/runtime/nodes/tiles/erase_tile.hpp"
#include "core/runtime/nodes/tiles/set_tile.hpp"
#include "core/runtime/nodes/tiles/tile_at.hpp"

namespace troupe::runtime::nodes {

Category tile_nodes() {
  Category nodes;
  for (const auto define : {tile_at_node, set_tile_node, erase_tile_node}) nodes.push_back(define());
  return nodes;
}

}  // namespace troupe::runtime::nodes
