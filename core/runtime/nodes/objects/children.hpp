// The behaviour node `children`.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition children_node() {
  return pure({.name = "children",
               .help = "The objects directly under one, but for its behaviours.",
               .inputs = {port::object()},
               .outputs = {port::list_of(port::object("children"))}},
              [](Call& call) {
                const Object* object = call.object();
                if (object == nullptr) return;
                std::vector<Value> found;
                for (Object* child : object->children) {
                  if (!child->dying && !child->is("behaviour")) found.push_back(call.value_of(child));
                }
                call.give(call.made_list(std::move(found)));
              });
}

}  // namespace troupe::runtime::nodes
