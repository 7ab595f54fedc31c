// The behaviour node `on_animation_end`.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition on_animation_end_node() {
  return event(Event::animation_end,
               {.name = "on_animation_end",
                .help = "When an animation or a timeline of its object, or of one under it, ends or finishes a round.",
                .inputs = {port::asset("animation", "", "With none, any.")},
                .outputs = {port::asset("ended", ""), port::object("object", "What it played on.")},
                .keywords = "finished"},
               [](Call& call) {
                 const RecordId& ended = *call.happening().asset;
                 if (const RecordId& wanted = call.asset("animation"); wanted && wanted != ended) return;
                 call.give("ended", Value::of_asset(ended));
                 call.give("object", call.value_of(call.world().find(call.happening().object)));
                 call.go();
               });
}

}  // namespace troupe::runtime::nodes
