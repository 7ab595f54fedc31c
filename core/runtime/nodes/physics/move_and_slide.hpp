// The behaviour node `move_and_slide`.
#pragma once

#include "core/runtime/nodes/physics/bodies.hpp"

namespace troupe::runtime::nodes {

inline Definition move_and_slide_node() {
  return action({.name = "move_and_slide",
                 .help = "Moves a kinematic body for this step, sliding along what it meets. It adds no gravity. What "
                         "is left becomes its `velocity`.",
                 .inputs = {port::vector("velocity", {}, "Pixels a second."), port::object()},
                 .outputs = {port::vector("velocity", {}, "What is left of it."), port::flag("on_floor"),
                             port::flag("on_wall"), port::flag("on_ceiling")},
                 .keywords = "character walk platformer"},
                [](Call& call) {
                  const Vec2 velocity = call.vector("velocity");
                  Object* body = body_of(call);
                  const Slide* moved =
                      body != nullptr ? call.world().physics().move_and_slide(*body, velocity) : nullptr;
                  if (body != nullptr && moved == nullptr) call.mistake("Only a kinematic body can move and slide.");
                  const Slide still;
                  const Slide& slide = moved != nullptr ? *moved : still;
                  call.give("velocity", slide.velocity);
                  call.give("on_floor", slide.on_floor);
                  call.give("on_wall", slide.on_wall);
                  call.give("on_ceiling", slide.on_ceiling);
                  call.charge(128);
                });
}

}  // namespace troupe::runtime::nodes
