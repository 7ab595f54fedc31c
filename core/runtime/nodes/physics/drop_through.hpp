// The behaviour node `drop_through`.
#pragma once

#include "core/runtime/nodes/physics/bodies.hpp"

namespace troupe::runtime::nodes {

inline Definition drop_through_node() {
  return action({.name = "drop_through",
                 .help = "Lets a body fall through the one-way platform that it stands on.",
                 .inputs = {port::object()},
                 .outputs = {port::flag("dropped")},
                 .keywords = "one-way down"},
                [](Call& call) {
                  Object* body = body_of(call);
                  call.give(body != nullptr && call.world().physics().drop_through(*body));
                });
}

}  // namespace troupe::runtime::nodes
