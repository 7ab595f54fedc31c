// The behaviour node `on_true`.
#pragma once

#include "core/runtime/nodes/events/hearing.hpp"

namespace troupe::runtime::nodes {

inline Definition on_true_node() {
  return remembering(event(Event::change,
                           {.name = "on_true",
                            .help = "At the end of a step in which a condition has become true.",
                            .inputs = {port::required(port::flag("condition"))},
                            .keywords = "when trigger once"},
                           [](Call& call) {
                             if (becomes(call, call.flag("condition"), true)) call.go();
                           }));
}

}  // namespace troupe::runtime::nodes
