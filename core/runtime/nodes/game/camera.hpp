// The behaviour node `camera`.
#pragma once

#include "core/runtime/nodes/game/staging.hpp"

namespace troupe::runtime::nodes {

inline Definition camera_node() {
  return pure({.name = "camera",
               .help = "The first camera of its scene, whose zoom, bounds and position are properties.",
               .outputs = {port::object("camera")},
               .keywords = "view"},
              [](Call& call) { call.give(call.value_of(camera_for(call, *call.self().scene->root))); });
}

}  // namespace troupe::runtime::nodes
