// The behaviour node `position`.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition position_node() {
  return pure({.name = "position",
               .help = "Where an object is in its scene, and how it is turned there, whatever it stands under.",
               .inputs = {port::object()},
               .outputs = {port::vector("position"), port::number("rotation")},
               .keywords = "global world place"},
              [](Call& call) {
                const Object* object = call.object();
                if (object == nullptr) return;
                call.give("position", scene_position(*object));
                call.give("rotation", scene_rotation(*object));
              });
}

}  // namespace troupe::runtime::nodes
