// The behaviour node `send`.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition send_node() {
  return action(
      {.name = "send",
       .help = "Sends a message to the behaviours of an object and of those under it.",
       .inputs = {port::required(port::name("message", Names::message)), port::any("value"), port::object("to")},
       .keywords = "signal emit tell"},
      [](Call& call) {
        std::string message = call.text("message");
        if (const Object* to = call.object("to")) call.send(std::move(message), call.raw("value"), to);
      });
}

}  // namespace troupe::runtime::nodes
