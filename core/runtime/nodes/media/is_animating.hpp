// The behaviour node `is_animating`.
#pragma once

#include "core/runtime/animation/animations.hpp"
#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition is_animating_node() {
  return pure({.name = "is_animating",
               .help = "Whether an animation or a timeline is playing on an object.",
               .inputs = {port::asset("animation", "", "With none, any."), port::object()},
               .outputs = {port::flag("value")},
               .keywords = "playing"},
              [](Call& call) {
                if (Object* object = call.object())
                  call.give(call.world().animations().playing(*object, call.asset("animation")));
              });
}

}  // namespace troupe::runtime::nodes
