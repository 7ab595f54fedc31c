// The behaviour node `touching`.
#pragma once

#include "core/runtime/nodes/physics/bodies.hpp"

namespace troupe::runtime::nodes {

inline Definition touching_node() {
  return pure(
      {.name = "touching",
       .help = "The bodies that touch or overlap a body or a collider now.",
       .inputs = {port::text("with", "", "Only objects of this name, class, prefab or behaviour; with none, any."),
                  port::object()},
       .outputs = {port::list_of(port::object("objects")), port::object("first")},
       .keywords = "colliding contact inside"},
      [](Call& call) {
        Object* object = call.object();
        if (object == nullptr) return;
        const std::string with = call.text("with");
        const auto fits = [&](Serial serial) {
          Object* other = call.world().find(serial);
          return other != nullptr && call.things().is_called(*other, with);
        };
        std::vector<Serial> bodies;
        for (const Contact& contact : call.world().physics().touching(*object)) {
          if (with.empty() || fits(contact.other.body) || fits(contact.other.collider))
            bodies.push_back(contact.other.body);
        }
        call.charge(32);
        give_bodies(call, std::move(bodies));
      });
}

}  // namespace troupe::runtime::nodes
