// The behaviour node `lerp`.
#pragma once

#include "core/runtime/nodes/flow/tweening.hpp"

namespace troupe::runtime::nodes {

inline Definition lerp_node() {
  return pure({.name = "lerp",
               .label = "Mix",
               .help = "A number, vector or colour between two: a at 0, and b at 1.",
               .inputs = {port::generic("a", 0.0), port::generic("b", 1.0), port::number("share", 0.5)},
               .outputs = {port::generic("value")},
               .keywords = "lerp interpolate blend"},
              [](Call& call) {
                const Value& a = call.raw("a");
                const Value& b = call.raw("b");
                call.give(mixed(a, b, call.number("share")));
              });
}

}  // namespace troupe::runtime::nodes
