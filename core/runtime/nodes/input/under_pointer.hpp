// The behaviour node `under_pointer`.
#pragma once

#include "core/runtime/nodes/node.hpp"
#include "core/runtime/pointing.hpp"

namespace troupe::runtime::nodes {

inline Definition under_pointer_node() {
  return pure({.name = "under_pointer",
               .help = "The frontmost object that is drawn under the pointer, and the body that it is part of.",
               .outputs = {port::object(), port::object("body")},
               .keywords = "mouse hover pick"},
              [](Call& call) {
                Object* object = call.world().pointing().under_pointer();
                call.give("object", call.value_of(object));
                call.give("body", call.value_of(object != nullptr ? object->nearest("body") : nullptr));
              });
}

}  // namespace troupe::runtime::nodes
