// The behaviour node `find_all`.
#pragma once

#include "core/runtime/nodes/objects/naming.hpp"

namespace troupe::runtime::nodes {

inline Definition find_all_node() {
  return pure({.name = "find_all",
               .help = "Every object that goes by a name, in the order of making.",
               .inputs = {name_port()},
               .outputs = {port::list_of(port::object("objects"))},
               .keywords = "count group search"},
              [](Call& call) {
                std::vector<Value> found;
                for_each_called(call, [&](Object& object) {
                  found.push_back(call.value_of(&object));
                  return true;
                });
                call.give(call.made_list(std::move(found)));
              });
}

}  // namespace troupe::runtime::nodes
