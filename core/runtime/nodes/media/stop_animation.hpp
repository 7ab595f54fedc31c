// The behaviour node `stop_animation`.
#pragma once

#include "core/runtime/animation/animations.hpp"
#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition stop_animation_node() {
  return action({.name = "stop_animation",
                 .help = "Stops an animation or a timeline, so that playing it starts afresh.",
                 .inputs = {port::asset("animation", "", "With none, all."), port::object()}},
                [](Call& call) {
                  if (Object* object = call.object()) call.world().animations().stop(*object, call.asset("animation"));
                });
}

}  // namespace troupe::runtime::nodes
