// The nodes of chance, which follow from the run's seed.
#include "core/runtime/nodes/random/random.hpp"
#include "core/runtime/nodes/random/chance.hpp"
#include "core/runtime/nodes/random/random_item.hpp"
#include "core/runtime/nodes/random/random_whole.hpp"
#include "core/runtime/nodes/random/shuffle.hpp"

namespace troupe::runtime::nodes {

Category random_nodes() {
  Category nodes;
  for (const auto define : {random_node, random_whole_node, chance_node, random_item_node, shuffle_node})
    nodes.push_back(define());
  return nodes;
}

}  // namespace troupe::runtime::nodes
