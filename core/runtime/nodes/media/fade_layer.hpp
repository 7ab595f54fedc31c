// The behaviour node `fade_layer`.
#pragma once

#include "core/runtime/nodes/node.hpp"
#include "core/runtime/sound/sounds.hpp"

namespace troupe::runtime::nodes {

inline Definition fade_layer_node() {
  return action(
      {.name = "fade_layer",
       .label = "Fade music layer",
       .help = "Takes the music layers of a name to a level from 0 to 1.",
       .inputs = {port::required(port::text("layer")), port::number("level", 1), port::number("seconds", 1)},
       .keywords = "audio"},
      [](Call& call) {
        call.check(call.world().sounds().fade_layer(call.text("layer"), call.number("level"), call.number("seconds")));
        call.charge(16);
      });
}

}  // namespace troupe::runtime::nodes
