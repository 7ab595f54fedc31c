// The behaviour node `look_at`.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition look_at_node() {
  return action({.name = "look_at",
                 .help = "Turns an object so that its right side faces a point.",
                 .inputs = {port::vector("point"), port::object()},
                 .keywords = "aim face rotate"},
                [](Call& call) {
                  Object* object = call.object();
                  if (object == nullptr) return;
                  const Vec2 way = call.vector("point") - scene_position(*object);
                  if (way != Vec2{}) call.world().place(*object, turned_to(*object, angle_of(way)));
                });
}

}  // namespace troupe::runtime::nodes
