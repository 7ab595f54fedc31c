// The behaviour node `destroy`.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition destroy_node() {
  return action({.name = "destroy",
                 .help = "Removes an object, with all that is under it, at the end of the step.",
                 .inputs = {port::object()},
                 .keywords = "delete kill free"},
                [](Call& call) {
                  Object* object = call.object();
                  if (object == nullptr) return;
                  if (object->parent == nullptr) return call.mistake("A scene cannot be destroyed.");
                  call.world().destroy(call.things().whole(*object));
                });
}

}  // namespace troupe::runtime::nodes
