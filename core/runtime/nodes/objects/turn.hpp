// The behaviour node `turn`.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition turn_node() {
  return action({.name = "turn",
                 .help = "Turns an object clockwise.",
                 .inputs = {port::number("degrees"), port::object()},
                 .keywords = "rotate spin"},
                [](Call& call) {
                  Object* object = call.object();
                  if (object == nullptr) return;
                  Pose pose = object->pose;
                  pose.rotation += call.number("degrees");
                  call.world().place(*object, pose);
                });
}

}  // namespace troupe::runtime::nodes
