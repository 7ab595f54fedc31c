// The behaviour node `on_pointer_leave`.
#pragma once

#include "core/runtime/nodes/events/hearing.hpp"

namespace troupe::runtime::nodes {

inline Definition on_pointer_leave_node() {
  return remembering(
      event(Event::pointer,
            {.name = "on_pointer_leave", .help = "When the pointer leaves its object.", .keywords = "mouse hover"},
            [](Call& call) {
              if (becomes(call, pointer_is_over(call), false)) call.go();
            }));
}

}  // namespace troupe::runtime::nodes
