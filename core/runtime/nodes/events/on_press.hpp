// The behaviour node `on_press`.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition on_press_node() {
  return event(Event::input,
               {.name = "on_press",
                .help = "When an input action goes down.",
                .inputs = {port::name("action", Names::action, "jump")},
                .keywords = "key input mouse gamepad"},
               [](Call& call) {
                 if (call.world().input().pressed(call.text("action"))) call.go();
               });
}

}  // namespace troupe::runtime::nodes
