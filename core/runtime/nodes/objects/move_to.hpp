// The behaviour node `move_to`.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition move_to_node() {
  return action({.name = "move_to",
                 .help = "Puts an object at a point of its scene.",
                 .inputs = {port::vector("position"), port::object()},
                 .keywords = "teleport place"},
                [](Call& call) {
                  if (Object* object = call.object())
                    call.world().place(*object, placed_at(*object, call.vector("position")));
                });
}

}  // namespace troupe::runtime::nodes
