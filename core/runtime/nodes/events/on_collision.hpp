// The behaviour node `on_collision`.
#pragma once

#include "core/runtime/nodes/events/hearing.hpp"

namespace troupe::runtime::nodes {

inline Definition on_collision_node() {
  return event(
      Event::collision,
      {.name = "on_collision",
       .help = "When one of its colliders starts to touch another, or a sensor to overlap one.",
       .inputs = {with_port()},
       .outputs = {port::object("other"),
                   port::vector("normal", {}, "From the other towards it: [0, -1] when it lands on the other."),
                   port::vector("point"), port::number("impulse"), port::flag("sensor"),
                   port::object("mine", "Its own collider."), port::object("theirs", "The other's collider.")},
       .keywords = "hit touch contact trigger overlap"},
      [](Call& call) {
        if (!hears_contact(call, Contact::Phase::began)) return;
        const Contact& contact = *call.happening().contact;
        call.give("normal", contact.normal);
        call.give("point", contact.point);
        call.give("impulse", contact.impulse);
        call.give("sensor", contact.sensor);
        call.go();
      });
}

}  // namespace troupe::runtime::nodes
