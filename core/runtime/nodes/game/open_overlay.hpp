// The behaviour node `open_overlay`.
#pragma once

#include "core/runtime/nodes/node.hpp"
#include "core/runtime/scenes.hpp"

namespace troupe::runtime::nodes {

inline Definition open_overlay_node() {
  return action({.name = "open_overlay",
                 .help = "Runs a scene over the others, such as a pause menu or a score display.",
                 .inputs = {port::required(port::asset("scene", "scene")),
                            port::flag("pause", false, "Pauses the scenes below until it closes.")},
                 .keywords = "scene menu hud"},
                [](Call& call) { call.check(call.world().scenes().overlay(call.asset("scene"), call.flag("pause"))); });
}

}  // namespace troupe::runtime::nodes
