// The behaviour node `scene`.
#pragma once

#include "core/runtime/nodes/node.hpp"
#include "core/runtime/scenes.hpp"

namespace troupe::runtime::nodes {

inline Definition scene_node() {
  return pure({.name = "scene",
               .help = "The main scene, and the behaviour's own scene as an object with properties.",
               .outputs = {port::asset("main", "scene"), port::object("own")},
               .keywords = "current level root"},
              [](Call& call) {
                call.give("main", Value::of_asset(call.world().scenes().main().root->id()));
                call.give("own", call.value_of(call.self().scene->root));
              });
}

}  // namespace troupe::runtime::nodes
