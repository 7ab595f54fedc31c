// The behaviour node `is_sounding`.
#pragma once

#include "core/runtime/nodes/node.hpp"
#include "core/runtime/sound/sounds.hpp"

namespace troupe::runtime::nodes {

inline Definition is_sounding_node() {
  return pure({.name = "is_sounding",
               .help = "Whether a sound is playing anywhere.",
               .inputs = {port::required(port::asset("sound", "sound"))},
               .outputs = {port::flag("value")},
               .keywords = "audio playing"},
              [](Call& call) {
                call.give(call.world().sounds().playing(call.asset("sound")));
                call.charge(16);
              });
}

}  // namespace troupe::runtime::nodes
