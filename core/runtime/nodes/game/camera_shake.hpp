// The behaviour node `camera_shake`.
#pragma once

#include "core/runtime/nodes/game/staging.hpp"

namespace troupe::runtime::nodes {

inline Definition camera_shake_node() {
  return action({.name = "camera_shake",
                 .help = "Shakes a camera's picture, dying down.",
                 .inputs = {port::number("pixels", 6), port::number("seconds", 0.3), camera_port()},
                 .keywords = "screen"},
                [](Call& call) {
                  const double pixels = call.number("pixels");
                  if (const Object* camera = camera_of(call))
                    shake(call.world(), *camera, pixels, call.number("seconds"));
                });
}

}  // namespace troupe::runtime::nodes
