// The behaviour node `stop_sound`.
#pragma once

#include "core/runtime/nodes/node.hpp"
#include "core/runtime/sound/sounds.hpp"

namespace troupe::runtime::nodes {

inline Definition stop_sound_node() {
  return action({.name = "stop_sound",
                 .help = "Stops a sound.",
                 .inputs = {port::asset("sound", "sound", "With none, all."), port::number("fade_out"),
                            port::flag("everywhere", true, "If false, only what the object played."), port::object()},
                 .keywords = "audio music silence"},
                [](Call& call) {
                  const bool everywhere = call.flag("everywhere");
                  const Object* object = everywhere ? nullptr : call.object();
                  if (everywhere || object != nullptr)
                    call.world().sounds().stop(call.asset("sound"), object, call.number("fade_out"));
                  call.charge(16);
                });
}

}  // namespace troupe::runtime::nodes
