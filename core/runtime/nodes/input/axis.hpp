// The behaviour node `axis`.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition axis_node() {
  return pure(
      {.name = "axis",
       .help = "From -1 to 1, by two opposite input actions.",
       .inputs = {port::name("negative", Names::action, "left"), port::name("positive", Names::action, "right")},
       .outputs = {port::number("value")},
       .keywords = "horizontal vertical input"},
      [](Call& call) {
        const InputState& input = call.world().input();
        call.give(input.strength(call.text("positive")) - input.strength(call.text("negative")));
      });
}

}  // namespace troupe::runtime::nodes
