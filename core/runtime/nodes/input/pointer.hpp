// The behaviour node `pointer`.
#pragma once

#include "core/runtime/nodes/node.hpp"
#include "core/runtime/pointing.hpp"

namespace troupe::runtime::nodes {

inline Definition pointer_node() {
  return pure({.name = "pointer",
               .help = "Where the pointer is, in the scene and on the screen.",
               .outputs = {port::vector("position"), port::vector("screen"),
                           port::flag("present", false, "False while it is off the screen.")},
               .keywords = "mouse cursor"},
              [](Call& call) {
                const auto& screen = call.world().input().now.pointer;
                call.give("position", call.world().pointing().pointer_in(*call.self().scene).value_or(Vec2{}));
                call.give("screen", screen.value_or(Vec2{}));
                call.give("present", screen.has_value());
                call.charge(16);
              });
}

}  // namespace troupe::runtime::nodes
