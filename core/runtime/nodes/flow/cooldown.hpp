// The behaviour node `cooldown`.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition cooldown_node() {
  return remembering(flow({.name = "cooldown",
                           .help = "Runs its body unless it did so within the last seconds.",
                           .inputs = {port::number("seconds", 1)},
                           .outputs = {flow_out("body"), flow_out()},
                           .keywords = "rate limit throttle"},
                          [](Call& call) {
                            Value& last = call.memory();
                            const double now = call.time();
                            if (call.again() ||
                                (last.is(Sort::number) && now - last.number() + 1e-9 < call.number("seconds")))
                              return;
                            last = now;
                            call.visit("body");
                          }));
}

}  // namespace troupe::runtime::nodes
