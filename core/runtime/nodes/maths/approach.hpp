// The behaviour node `approach`.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition approach_node() {
  return pure({.name = "approach",
               .help = "Takes a number or a vector towards a target by at most some amount.",
               .inputs = {port::generic("from", 0.0), port::generic("to", 0.0), port::number("by", 1)},
               .outputs = {port::generic("value")},
               .keywords = "move toward accelerate"},
              [](Call& call) {
                const Value& from = call.raw("from");
                const Value& to = call.raw("to");
                const double by = std::max(call.number("by"), 0.0);
                if (!from.is(Sort::vector) && !to.is(Sort::vector))
                  return call.give(std::clamp(to.number(), from.number() - by, from.number() + by));
                const Vec2 way = to.vector() - from.vector();
                call.give(length(way) <= by ? to.vector() : from.vector() + way * (by / length(way)));
              });
}

}  // namespace troupe::runtime::nodes
