// The behaviour node `camera_follow`.
#pragma once

#include "core/runtime/nodes/game/staging.hpp"
#include "core/schema/game_properties.hpp"

namespace troupe::runtime::nodes {

inline Definition camera_follow_node() {
  return action({.name = "camera_follow",
                 .help = "Makes a camera follow an object.",
                 .inputs = {port::object("target"), camera_port()},
                 .keywords = "track"},
                [](Call& call) {
                  const Object* target = call.object_if_any("target");
                  if (Object* camera = camera_of(call))
                    call.check(call.world().set(*camera, props::follow.key,
                                                target != nullptr ? Json(target->id().text()) : Json()));
                });
}

}  // namespace troupe::runtime::nodes
