// The behaviour node `remap`.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition remap_node() {
  return pure({.name = "remap",
               .help = "Takes a number from one range to another, and keeps it within that.",
               .inputs = {port::number("a"), port::vector("from", {0, 1}), port::vector("to", {0, 100})},
               .outputs = {port::number("value")},
               .keywords = "range scale"},
              [](Call& call) {
                const double a = call.number("a");
                const Vec2 from = call.vector("from");
                const Vec2 to = call.vector("to");
                const double share = from.x != from.y ? std::clamp((a - from.x) / (from.y - from.x), 0.0, 1.0) : 0;
                call.give(std::lerp(to.x, to.y, share));
              });
}

}  // namespace troupe::runtime::nodes
