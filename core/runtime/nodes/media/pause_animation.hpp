// The behaviour node `pause_animation`.
#pragma once

#include "core/runtime/animation/animations.hpp"
#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition pause_animation_node() {
  return action({.name = "pause_animation",
                 .help = "Holds an animation or a timeline, so that playing it goes on from there.",
                 .inputs = {port::asset("animation", "", "With none, all."), port::object()}},
                [](Call& call) {
                  if (Object* object = call.object()) call.world().animations().pause(*object, call.asset("animation"));
                });
}

}  // namespace troupe::runtime::nodes
