// The behaviour node `get_variable`.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition get_variable_node() {
  return pure(
      {.name = "get_variable",
       .help = "The value of a variable.",
       .inputs = {port::setting(port::asset("variable", "variable")), port::object("object", "Whose variable it is.")},
       .outputs = {port::any("value")},
       .shape = graphs::variable_ports},
      [](Call& call) {
        if (const Value* variable = call.variable()) call.lend(*variable);
      });
}

}  // namespace troupe::runtime::nodes
