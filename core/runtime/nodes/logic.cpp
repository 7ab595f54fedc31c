// The nodes that compare and combine.
#include "core/runtime/nodes/logic/and.hpp"
#include "core/runtime/nodes/logic/at_least.hpp"
#include "core/runtime/nodes/logic/at_most.hpp"
#include "core/runtime/nodes/logic/constant.hpp"
#include "core/runtime/nodes/logic/equal.hpp"
#include "core/runtime/nodes/logic/greater.hpp"
#include "core/runtime/nodes/logic/less.hpp"
#include "core/runtime/nodes/logic/not.hpp"
#include "core/runtime/nodes/logic/not_equal.hpp"
#include "core/runtime/nodes/logic/nothing.hpp"
#include "core/runtime/nodes/logic/or.hpp"
#include "core/runtime/nodes/logic/pick.hpp"

namespace troupe::runtime::nodes {

Category logic_nodes() {
  Category nodes;
  for (const auto define : {equal_node, not_equal_node, less_node, at_most_node, greater_node, at_least_node, and_node,
                            or_node, not_node, pick_node, constant_node, nothing_node})
    nodes.push_back(define());
  return nodes;
}

}  // namespace troupe::runtime::nodes
