// The behaviour node `spawn`.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition spawn_node() {
  return action(
      {.name = "spawn",
       .help = "Makes an instance of a prefab at a point of the scene.",
       .inputs = {port::required(port::asset("prefab", "prefab")), port::vector("position"), port::number("rotation"),
                  port::flag("attach", false, "Puts it under the object, with which it then moves."),
                  port::object("object", "In whose scene.")},
       .outputs = {port::object("spawned")},
       .keywords = "create instantiate"},
      [](Call& call) {
        const RecordId prefab = call.asset("prefab");
        Pose pose{call.vector("position"), call.number("rotation")};
        const bool attach = call.flag("attach");
        Object* object = call.object();
        call.give(call.value_of(nullptr));
        if (object == nullptr) return;
        const Record* original = call.world().model().find_live(prefab);
        if (original == nullptr || !original->is("prefab")) return call.mistake("It has no prefab to spawn.");
        Object& parent = attach ? *object : *object->scene->root;
        if (parent.dying) return call.mistake("The object to attach to is destroyed.");
        if (attach) pose = {point_in(parent, pose.position), pose.rotation - scene_rotation(parent)};
        const std::size_t before = call.world().objects().size();
        const Result<Object*> spawned = call.world().spawn(prefab, parent, pose);
        if (!spawned) return call.halt(fmt::format("it looks like runaway spawning. {}", spawned.error().message));
        call.charge(16 * (call.world().objects().size() - before));
        call.give(call.value_of(*spawned));
      });
}

}  // namespace troupe::runtime::nodes
