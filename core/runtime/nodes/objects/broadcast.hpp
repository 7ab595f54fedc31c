// The behaviour node `broadcast`.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition broadcast_node() {
  return action({.name = "broadcast",
                 .help = "Sends a message to every behaviour of every running scene.",
                 .inputs = {port::required(port::name("message", Names::message)), port::any("value")},
                 .keywords = "signal emit send all"},
                [](Call& call) {
                  std::string message = call.text("message");
                  call.send(std::move(message), call.raw("value"), nullptr);
                });
}

}  // namespace troupe::runtime::nodes
