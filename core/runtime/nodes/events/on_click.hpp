// The behaviour node `on_click`.
#pragma once

#include "core/runtime/nodes/events/hearing.hpp"

namespace troupe::runtime::nodes {

inline Definition on_click_node() {
  return event(Event::input,
               {.name = "on_click",
                .help = "When the pointer's button goes down on its object.",
                .outputs = {port::vector("point"), port::object("object", "What was drawn there.")},
                .keywords = "pointer mouse tap"},
               [](Call& call) {
                 if (!call.world().input().pressed("click") || !pointer_is_over(call)) return;
                 call.give("point", call.world().pointing().pointer_in(*call.self().scene).value_or(Vec2{}));
                 call.give("object", call.value_of(call.world().pointing().under_pointer()));
                 call.go();
               });
}

}  // namespace troupe::runtime::nodes
