// The behaviour node `force`.
#pragma once

#include "core/runtime/nodes/physics/bodies.hpp"

namespace troupe::runtime::nodes {

inline Definition force_node() {
  return action({.name = "force",
                 .label = "Apply force",
                 .help = "Pushes a dynamic body for this step.",
                 .inputs = {port::vector("force", {}, "Kilograms times pixels a second, each second."), offset_port(),
                            port::object()},
                 .keywords = "push thrust"},
                [](Call& call) {
                  const Vec2 force = call.vector("force");
                  if (Object* body = body_of(call))
                    call.world().physics().apply_force(*body, force, point_of_action(call, *body));
                });
}

}  // namespace troupe::runtime::nodes
