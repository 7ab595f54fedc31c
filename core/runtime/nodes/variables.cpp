// The nodes for variables, structs and states.
#include "core/runtime/nodes/variables/get_by_name.hpp"
#include "core/runtime/nodes/variables/get_variable.hpp"
#include "core/runtime/nodes/variables/go_to_state.hpp"
#include "core/runtime/nodes/variables/in_state.hpp"
#include "core/runtime/nodes/variables/make_struct.hpp"
#include "core/runtime/nodes/variables/set_by_name.hpp"
#include "core/runtime/nodes/variables/set_variable.hpp"
#include "core/runtime/nodes/variables/split_struct.hpp"
#include "core/runtime/nodes/variables/with_field.hpp"

namespace troupe::runtime::nodes {

Category variable_nodes() {
  Category nodes;
  for (const auto define : {get_variable_node, set_variable_node, get_by_name_node, set_by_name_node, make_struct_node,
                            split_struct_node, with_field_node, go_to_state_node, in_state_node})
    nodes.push_back(define());
  return nodes;
}

}  // namespace troupe::runtime::nodes
