// The nodes for lists. Some of them take a text as a list of its letters.
#include "core/runtime/nodes/lists/append.hpp"
#include "core/runtime/nodes/lists/contains.hpp"
#include "core/runtime/nodes/lists/count.hpp"
#include "core/runtime/nodes/lists/insert.hpp"
#include "core/runtime/nodes/lists/item.hpp"
#include "core/runtime/nodes/lists/list.hpp"
#include "core/runtime/nodes/lists/remove.hpp"
#include "core/runtime/nodes/lists/remove_at.hpp"
#include "core/runtime/nodes/lists/set_item.hpp"
#include "core/runtime/nodes/lists/slice.hpp"
#include "core/runtime/nodes/lists/sort.hpp"

namespace troupe::runtime::nodes {

Category list_nodes() {
  Category nodes;
  for (const auto define : {list_node, count_node, item_node, contains_node, slice_node, sort_node, append_node,
                            insert_node, set_item_node, remove_node, remove_at_node})
    nodes.push_back(define());
  return nodes;
}

}  // namespace troupe::runtime::nodes
