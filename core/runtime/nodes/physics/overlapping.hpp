// The behaviour node `overlapping`.
#pragma once

#include "core/runtime/nodes/physics/bodies.hpp"

namespace troupe::runtime::nodes {

inline Definition overlapping_node() {
  return pure({.name = "overlapping",
               .help = "The bodies, other than its own, that overlap a circle of the scene, or with no radius a point.",
               .inputs = {port::vector("point"), port::number("radius"), layer_port(), port::flag("sensors")},
               .outputs = {port::list_of(port::object("objects")), port::object("first")},
               .keywords = "area query pick explosion"},
              [](Call& call) {
                const Vec2 point = call.vector("point");
                const double radius = call.number("radius");
                std::vector<Serial> bodies;
                for (const Party& party :
                     call.world().physics().overlapping(*call.self().scene, point, radius, filter_of(call)))
                  bodies.push_back(party.body);
                give_bodies(call, std::move(bodies));
              });
}

}  // namespace troupe::runtime::nodes
