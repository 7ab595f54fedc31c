// The behaviour node `on_collision_end`.
#pragma once

#include "core/runtime/nodes/events/hearing.hpp"

namespace troupe::runtime::nodes {

inline Definition on_collision_end_node() {
  return event(Event::collision,
               {.name = "on_collision_end",
                .help = "When one of its colliders stops touching another.",
                .inputs = {with_port()},
                .outputs = {port::object("other"), port::object("mine", "Its own collider."),
                            port::object("theirs", "The other's collider.")},
                .keywords = "leave separate contact trigger"},
               [](Call& call) {
                 if (hears_contact(call, Contact::Phase::ended)) call.go();
               });
}

}  // namespace troupe::runtime::nodes
