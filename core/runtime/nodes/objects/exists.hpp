// The behaviour node `exists`.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition exists_node() {
  return pure({.name = "exists",
               .help = "Whether there is such an object, and it is not destroyed.",
               .inputs = {port::object()},
               .outputs = {port::flag("value")},
               .keywords = "valid alive null"},
              [](Call& call) {
                const Object* object = call.object_if_any("object");
                call.give(object != nullptr && !object->dying);
              });
}

}  // namespace troupe::runtime::nodes
