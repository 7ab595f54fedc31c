// The behaviour node `play_animation`.
#pragma once

#include "core/runtime/animation/animations.hpp"
#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition play_animation_node() {
  return action(
      {.name = "play_animation",
       .help = "Plays an animation on an object's sprite, or a timeline on the object. One that is playing goes on.",
       .inputs = {port::required(port::asset("animation", "", "An animation or a timeline.")), port::number("speed", 1),
                  port::flag("restart"), port::object()},
       .keywords = "timeline sprite"},
      [](Call& call) {
        const RecordId& animation = call.asset("animation");
        const double speed = call.number("speed");
        Object* object = call.object();
        if (object != nullptr)
          call.check(call.world().animations().play(*object, animation, speed, call.flag("restart")));
        call.charge(16);
      });
}

}  // namespace troupe::runtime::nodes
