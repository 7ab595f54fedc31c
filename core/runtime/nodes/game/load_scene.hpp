// The behaviour node `load_scene`.
#pragma once

#include "core/runtime/nodes/game/staging.hpp"

namespace troupe::runtime::nodes {

inline Definition load_scene_node() {
  return action({.name = "load_scene",
                 .help = "Replaces every running scene with another, at the end of the step or behind a transition.",
                 .inputs = with_transition({port::required(port::asset("scene", "scene"))}),
                 .keywords = "level change go fade"},
                [](Call& call) {
                  const RecordId& scene = call.asset("scene");
                  call.check(call.world().scenes().load(scene, transition_of(call)));
                });
}

}  // namespace troupe::runtime::nodes
