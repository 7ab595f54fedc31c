// The behaviour node `find`.
#pragma once

#include "core/runtime/nodes/objects/naming.hpp"

namespace troupe::runtime::nodes {

inline Definition find_node() {
  return pure({.name = "find",
               .help = "The first object that goes by a name: in its own scene, else in any that is running.",
               .inputs = {name_port()},
               .outputs = {port::object()},
               .keywords = "get search"},
              [](Call& call) {
                Object* found = nullptr;
                for_each_called(call, [&](Object& object) {
                  const bool here = object.scene == call.self().scene;
                  if (here || found == nullptr) found = &object;
                  return !here;
                });
                call.give(call.value_of(found));
              });
}

}  // namespace troupe::runtime::nodes
