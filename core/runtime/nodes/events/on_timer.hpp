// The behaviour node `on_timer`.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition on_timer_node() {
  return remembering(event(Event::timer,
                           {.name = "on_timer",
                            .help = "After some seconds, again and again or once. At most once a step.",
                            .inputs = {port::number("seconds", 1), port::flag("repeat", true)},
                            .keywords = "every interval"},
                           [](Call& call) {
                             // It holds nothing in the first step, then the seconds so far, and a flag once it is over.
                             Value& clock = call.memory();
                             if (clock.is(Sort::flag)) return;
                             const double elapsed = clock.is(Sort::any) ? 0 : clock.number() + call.world().delta();
                             const double seconds = std::max(call.number("seconds"), 0.0);
                             clock = elapsed;
                             if (elapsed + 1e-9 < seconds) return;
                             clock =
                                 call.flag("repeat") ? Value(std::clamp(elapsed - seconds, 0.0, seconds)) : Value(true);
                             call.go();
                           }));
}

}  // namespace troupe::runtime::nodes
