// The behaviour node `impulse`.
#pragma once

#include "core/runtime/nodes/physics/bodies.hpp"

namespace troupe::runtime::nodes {

inline Definition impulse_node() {
  return action({.name = "impulse",
                 .label = "Apply impulse",
                 .help = "Knocks a body: its velocity changes by the impulse divided by its mass.",
                 .inputs = {port::vector("impulse"), offset_port(), port::object()},
                 .keywords = "push kick jump"},
                [](Call& call) {
                  const Vec2 impulse = call.vector("impulse");
                  if (Object* body = body_of(call))
                    call.world().physics().apply_impulse(*body, impulse, point_of_action(call, *body));
                });
}

}  // namespace troupe::runtime::nodes
