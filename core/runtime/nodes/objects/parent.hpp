// The behaviour node `parent`.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition parent_node() {
  return pure({.name = "parent",
               .help = "The object, or the scene, that one stands under.",
               .inputs = {port::object()},
               .outputs = {port::object("parent")},
               .keywords = "owner"},
              [](Call& call) {
                if (Object* object = call.object()) call.give(call.value_of(call.things().whole(*object).parent));
              });
}

}  // namespace troupe::runtime::nodes
