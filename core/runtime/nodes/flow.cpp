// The nodes that choose, repeat and wait.
#include "core/runtime/nodes/flow/branch.hpp"
#include "core/runtime/nodes/flow/break.hpp"
#include "core/runtime/nodes/flow/cooldown.hpp"
#include "core/runtime/nodes/flow/for_each.hpp"
#include "core/runtime/nodes/flow/inputs.hpp"
#include "core/runtime/nodes/flow/meanwhile.hpp"
#include "core/runtime/nodes/flow/nested.hpp"
#include "core/runtime/nodes/flow/once.hpp"
#include "core/runtime/nodes/flow/outputs.hpp"
#include "core/runtime/nodes/flow/repeat.hpp"
#include "core/runtime/nodes/flow/return.hpp"
#include "core/runtime/nodes/flow/sequence.hpp"
#include "core/runtime/nodes/flow/tween.hpp"
#include "core/runtime/nodes/flow/tween_value.hpp"
#include "core/runtime/nodes/flow/wait.hpp"
#include "core/runtime/nodes/flow/wait_until.hpp"
#include "core/runtime/nodes/flow/while.hpp"

namespace troupe::runtime::nodes {

Category flow_nodes() {
  Category nodes;
  for (const auto define : {branch_node, sequence_node, repeat_node, for_each_node, while_node, break_node, return_node,
                            wait_node, wait_until_node, meanwhile_node, once_node, cooldown_node, tween_node,
                            tween_value_node, nested_node, inputs_node, outputs_node})
    nodes.push_back(define());
  return nodes;
}

}  // namespace troupe::runtime::nodes
