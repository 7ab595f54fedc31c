// The behaviour node `move`.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition move_node() {
  return action({.name = "move",
                 .help = "Moves an object by some pixels of its scene, through walls too.",
                 .inputs = {port::vector("by"), port::object()},
                 .keywords = "translate"},
                [](Call& call) {
                  Object* object = call.object();
                  if (object == nullptr || object->parent == nullptr) return;
                  Pose pose = object->pose;
                  const Vec2 by = call.vector("by");
                  const bool topmost = object->parent->parent == nullptr;
                  pose.position = pose.position +
                                  (topmost ? by : object->parent->world().inverse().value_or(Transform{}).vector(by));
                  call.world().place(*object, pose);
                });
}

}  // namespace troupe::runtime::nodes
