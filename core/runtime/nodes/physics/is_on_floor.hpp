// The behaviour node `is_on_floor`.
#pragma once

#include "core/runtime/nodes/physics/bodies.hpp"

namespace troupe::runtime::nodes {

inline Definition is_on_floor_node() {
  return pure({.name = "is_on_floor",
               .help = "Whether a character stood on something after its last move.",
               .inputs = {port::object()},
               .outputs = {port::flag("value"), port::vector("normal"), port::object("floor"), port::text("surface")},
               .keywords = "grounded"},
              [](Call& call) {
                const Slide* slide = last_slide(call);
                if (slide == nullptr || !slide->on_floor) return;
                call.give("value", true);
                call.give("normal", slide->floor.normal);
                call.give("floor", call.value_of(call.world().find(slide->floor.what.body)));
                call.give("surface", Value::of_text(slide->floor.surface));
              });
}

}  // namespace troupe::runtime::nodes
