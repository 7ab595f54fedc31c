// The behaviour node `stick`.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition stick_node() {
  return pure({.name = "stick",
               .help = "The way that four input actions point, no longer than 1.",
               .inputs = {port::name("left", Names::action, "left"), port::name("right", Names::action, "right"),
                          port::name("up", Names::action, "up"), port::name("down", Names::action, "down")},
               .outputs = {port::vector("value")},
               .keywords = "direction arrows input joystick"},
              [](Call& call) {
                const auto strength = [&](PortKey key) { return call.world().input().strength(call.text(key)); };
                const Vec2 way{strength("right") - strength("left"), strength("down") - strength("up")};
                call.give(way / std::max(length(way), 1.0));
              });
}

}  // namespace troupe::runtime::nodes
