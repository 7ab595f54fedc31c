// The behaviour node `ray`.
#pragma once

#include "core/runtime/nodes/physics/bodies.hpp"

namespace troupe::runtime::nodes {

inline Definition ray_node() {
  return pure({.name = "ray",
               .help = "The first collider on a line of the scene, other than its own body's.",
               .inputs = {port::vector("from"), port::vector("to"), layer_port(), port::flag("sensors")},
               .outputs = {port::flag("hit"), port::object(), port::vector("point", {}, "With no hit, the line's end."),
                           port::vector("normal"), port::number("distance"), port::text("surface")},
               .keywords = "raycast sight ledge"},
              [](Call& call) {
                const Vec2 from = call.vector("from");
                const Vec2 to = call.vector("to");
                const std::optional<Hit> hit =
                    call.world().physics().ray(*call.self().scene, from, to, filter_of(call));
                call.give("point", hit ? hit->point : to);
                call.give("distance", hit ? hit->distance : length(to - from));
                if (!hit) return;
                call.give("hit", true);
                call.give("object", call.value_of(call.world().find(hit->what.body)));
                call.give("normal", hit->normal);
                call.give("surface", Value::of_text(hit->surface));
              });
}

}  // namespace troupe::runtime::nodes
