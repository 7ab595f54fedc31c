// The behaviour node `on_sound_end`.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition on_sound_end_node() {
  return event(
      Event::sound_end,
      {.name = "on_sound_end",
       .help = "When a sound has played to its end.",
       .inputs = {port::asset("sound", "sound", "Whoever played it; with none, any that its own object played.")},
       .keywords = "finished music"},
      [](Call& call) {
        const RecordId& wanted = call.asset("sound");
        const Object* owner = call.world().find(call.happening().object);
        if (wanted ? wanted == *call.happening().asset : is_within(owner, call.self())) call.go();
      });
}

}  // namespace troupe::runtime::nodes
