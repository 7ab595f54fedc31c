// The behaviour node `set_variable`.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition set_variable_node() {
  return action({.name = "set_variable",
                 .help = "Gives a variable a value.",
                 .inputs = {port::setting(port::asset("variable", "variable")), port::any("value"),
                            port::object("object", "Whose variable it is.")},
                 .shape = graphs::variable_ports},
                [](Call& call) {
                  const Value& value = call.raw("value");
                  if (call.variable() != nullptr) call.assign(value);
                });
}

}  // namespace troupe::runtime::nodes
