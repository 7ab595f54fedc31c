// The behaviour node `is`.
#pragma once

#include "core/runtime/nodes/objects/naming.hpp"

namespace troupe::runtime::nodes {

inline Definition is_node() {
  return pure({.name = "is",
               .help = "Whether an object goes by a name.",
               .inputs = {port::object(), name_port()},
               .outputs = {port::flag("value")},
               .keywords = "tag class group has"},
              [](Call& call) {
                Object* object = call.object_if_any("object");
                call.give(object != nullptr && call.things().is_called(*object, call.text("name")));
                call.charge(2);
              });
}

}  // namespace troupe::runtime::nodes
