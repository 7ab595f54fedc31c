// The behaviour node `get_by_name`.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition get_by_name_node() {
  return pure({.name = "get_by_name",
               .help = "A variable by its name: one of an object's behaviours, else of its scene, else of the run.",
               .inputs = {port::required(port::text("name")), port::object()},
               .outputs = {port::any("value")},
               .keywords = "variable other"},
              [](Call& call) {
                Object* object = call.object();
                if (const Value* variable = object != nullptr ? call.variable(*object, call.text("name")) : nullptr)
                  call.lend(*variable);
              });
}

}  // namespace troupe::runtime::nodes
