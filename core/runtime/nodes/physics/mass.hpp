// The behaviour node `mass`.
#pragma once

#include "core/runtime/nodes/physics/bodies.hpp"

namespace troupe::runtime::nodes {

inline Definition mass_node() {
  return pure({.name = "mass",
               .help = "A body's kilograms, as set or as follows from its colliders.",
               .inputs = {port::object()},
               .outputs = {port::number("value")},
               .keywords = "weight"},
              [](Call& call) {
                if (Object* body = body_of(call)) call.give(call.world().physics().mass(*body));
              });
}

}  // namespace troupe::runtime::nodes
