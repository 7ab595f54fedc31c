// The behaviour node `is_on_wall`.
#pragma once

#include "core/runtime/nodes/physics/bodies.hpp"

namespace troupe::runtime::nodes {

inline Definition is_on_wall_node() {
  return pure({.name = "is_on_wall",
               .help = "Whether a character ran into a wall in its last move.",
               .inputs = {port::object()},
               .outputs = {port::flag("value"), port::vector("normal", {}, "Out of the wall."), port::object("wall")}},
              [](Call& call) {
                const Slide* slide = last_slide(call);
                if (slide == nullptr || !slide->on_wall) return;
                call.give("value", true);
                call.give("normal", slide->wall.normal);
                call.give("wall", call.value_of(call.world().find(slide->wall.what.body)));
              });
}

}  // namespace troupe::runtime::nodes
