// The behaviour node `on_release`.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition on_release_node() {
  return event(Event::input,
               {.name = "on_release",
                .help = "When an input action is let go.",
                .inputs = {port::name("action", Names::action, "jump")},
                .keywords = "key input mouse gamepad"},
               [](Call& call) {
                 if (call.world().input().released(call.text("action"))) call.go();
               });
}

}  // namespace troupe::runtime::nodes
