// The behaviour node `is_on_ceiling`.
#pragma once

#include "core/runtime/nodes/physics/bodies.hpp"

namespace troupe::runtime::nodes {

inline Definition is_on_ceiling_node() {
  return pure({.name = "is_on_ceiling",
               .help = "Whether a character hit a ceiling in its last move.",
               .inputs = {port::object()},
               .outputs = {port::flag("value")}},
              [](Call& call) {
                const Slide* slide = last_slide(call);
                call.give(slide != nullptr && slide->on_ceiling);
              });
}

}  // namespace troupe::runtime::nodes
