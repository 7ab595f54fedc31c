// The behaviour node `set_by_name`.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition set_by_name_node() {
  return action(
      {.name = "set_by_name",
       .help = "Sets a variable by its name: one of an object's behaviours, else of its scene, else of the run.",
       .inputs = {port::required(port::text("name")), port::any("value"), port::object()},
       .keywords = "variable other"},
      [](Call& call) {
        const Value& value = call.raw("value");
        Object* object = call.object();
        if (object != nullptr && call.variable(*object, call.text("name")) != nullptr) call.assign(value);
      });
}

}  // namespace troupe::runtime::nodes
