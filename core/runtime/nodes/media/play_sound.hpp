// The behaviour node `play_sound`.
#pragma once

#include "core/runtime/nodes/node.hpp"
#include "core/runtime/sound/sounds.hpp"

namespace troupe::runtime::nodes {

inline Definition play_sound_node() {
  return action(
      {.name = "play_sound",
       .help = "Plays a sound, a clip or music. It ends with its object unless it is detached. With no sound it does "
               "nothing.",
       .inputs = {port::required(port::asset("sound", "sound")), port::number("volume", 1), port::number("pitch", 1),
                  port::flag("loop"), port::flag("detached", false, "Outlasts its object and its scene."),
                  port::number("pan"),
                  port::number("reach", 0, "Above 0, it pans and fades with distance, and is silent from this far."),
                  port::number("fade_in"), port::name("bus", Names::bus), port::object()},
       .keywords = "audio music effect"},
      [](Call& call) {
        const RecordId& sound = call.asset("sound");
        Object* object = sound ? call.object() : nullptr;
        if (object == nullptr) return;
        const SoundOptions options{.volume = call.number("volume"),
                                   .pitch = call.number("pitch"),
                                   .pan = call.number("pan"),
                                   .loop = call.flag("loop"),
                                   .detached = call.flag("detached"),
                                   .reach = call.number("reach"),
                                   .fade_in = call.number("fade_in"),
                                   .bus = call.text("bus")};
        call.check(call.world().sounds().play(sound, object, options));
        call.charge(64);
      });
}

}  // namespace troupe::runtime::nodes
