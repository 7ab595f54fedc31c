// The behaviour node `find_nearest`.
#pragma once

#include "core/runtime/nodes/objects/naming.hpp"

namespace troupe::runtime::nodes {

inline Definition find_nearest_node() {
  return pure({.name = "find_nearest",
               .help = "The nearest other object of its scene that goes by a name.",
               .inputs = {name_port(), port::object("object", "From which it looks.")},
               .outputs = {port::object("nearest"), port::number("distance")},
               .keywords = "closest"},
              [](Call& call) {
                const Object* from = call.object();
                if (from == nullptr) return;
                const Vec2 here = scene_position(*from);
                Object* found = nullptr;
                double least = 0;
                for_each_called(call, [&](Object& object) {
                  if (&object == from || object.scene != from->scene) return true;
                  const double distance = length(scene_position(object) - here);
                  if (found == nullptr || distance < least) found = &object, least = distance;
                  return true;
                });
                call.give("nearest", call.value_of(found));
                call.give("distance", least);
              });
}

}  // namespace troupe::runtime::nodes
