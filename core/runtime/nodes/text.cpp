// The nodes for text.
#include "core/runtime/nodes/text/text.hpp"
#include "core/runtime/nodes/text/format.hpp"
#include "core/runtime/nodes/text/join.hpp"
#include "core/runtime/nodes/text/lower.hpp"
#include "core/runtime/nodes/text/replace.hpp"
#include "core/runtime/nodes/text/split.hpp"
#include "core/runtime/nodes/text/upper.hpp"

namespace troupe::runtime::nodes {

Category text_nodes() {
  Category nodes;
  for (const auto define : {text_node, format_node, upper_node, lower_node, replace_node, split_node, join_node})
    nodes.push_back(define());
  return nodes;
}

}  // namespace troupe::runtime::nodes
