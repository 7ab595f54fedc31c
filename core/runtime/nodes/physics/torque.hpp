// The behaviour node `torque`.
#pragma once

#include "core/runtime/nodes/physics/bodies.hpp"

namespace troupe::runtime::nodes {

inline Definition torque_node() {
  return action({.name = "torque",
                 .label = "Apply torque",
                 .help = "Twists a dynamic body clockwise for this step.",
                 .inputs = {port::number("torque", 0, "A force times the pixels of its lever."), port::object()},
                 .keywords = "spin"},
                [](Call& call) {
                  if (Object* body = body_of(call)) call.world().physics().apply_torque(*body, call.number("torque"));
                });
}

}  // namespace troupe::runtime::nodes
