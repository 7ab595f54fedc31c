// The behaviour node `set_volume`.
#pragma once

#include "core/runtime/nodes/node.hpp"
#include "core/runtime/sound/sounds.hpp"

namespace troupe::runtime::nodes {

inline Definition set_volume_node() {
  return action(
      {.name = "set_volume",
       .help = "Sets the volume of a bus for the rest of the run.",
       .inputs = {port::required(port::name("bus", Names::bus)), port::number("volume", 1), port::number("seconds")},
       .keywords = "audio mute mixer"},
      [](Call& call) {
        call.check(
            call.world().sounds().set_bus_volume(call.text("bus"), call.number("volume"), call.number("seconds")));
        call.charge(16);
      });
}

}  // namespace troupe::runtime::nodes
