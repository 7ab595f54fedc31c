// The behaviour node `on_pointer_enter`.
#pragma once

#include "core/runtime/nodes/events/hearing.hpp"

namespace troupe::runtime::nodes {

inline Definition on_pointer_enter_node() {
  return remembering(
      event(Event::pointer,
            {.name = "on_pointer_enter", .help = "When the pointer comes over its object.", .keywords = "mouse hover"},
            [](Call& call) {
              if (becomes(call, pointer_is_over(call), true)) call.go();
            }));
}

}  // namespace troupe::runtime::nodes
