// The behaviour node `on_message`.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition on_message_node() {
  return event(Event::message,
               {.name = "on_message",
                .help = "When a message of this name arrives, even while it is paused.",
                .inputs = {port::setting(port::name("message", Names::message))},
                .outputs = {port::any("value"), port::object("sender")},
                .keywords = "signal receive"},
               [](Call& call) {
                 const Happening& message = call.happening();
                 if (call.raw("message").text() != message.name) return;
                 call.give("value", *message.value);
                 call.give("sender", Value::of_object(std::to_underlying(message.object)));
                 call.go();
               });
}

}  // namespace troupe::runtime::nodes
