// The behaviour node `on_change`.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition on_change_node() {
  return remembering(
      event(Event::change,
            {.name = "on_change",
             .help = "At the end of its first step, and of each in which a value has changed. Good for a score's text.",
             .inputs = {port::required(port::generic("watch"))},
             .outputs = {port::generic("value"), port::generic("before")},
             .keywords = "watch variable"},
            [](Call& call) {
              // A list around the last value tells "nothing yet" from a value that is nothing.
              const Value& now = call.raw("watch");
              const auto last = call.memory().items();
              call.charge(now.weight() / 16);
              if (!last.empty() && last.front() == now) return;
              call.give("value", now);
              call.give("before", last.empty() ? now : last.front());
              call.memory() = Value::of_list({now});
              call.go();
            }));
}

}  // namespace troupe::runtime::nodes
