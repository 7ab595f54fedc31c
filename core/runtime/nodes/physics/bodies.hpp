// What the nodes of physics share.
#pragma once

#include "core/runtime/nodes/node.hpp"
#include "core/runtime/physics/physics.hpp"

namespace troupe::runtime::nodes {

/// That of the input "object". Null, and a mistake, if it has none.
inline Object* body_of(Call& call) {
  Object* object = call.object();
  Object* body = object != nullptr ? call.world().physics().body_of(*object) : nullptr;
  if (object != nullptr && body == nullptr)
    call.mistake(fmt::format("{} has no body.", in_quotes(object->record->title())));
  call.charge(4);
  return body;
}

inline Port offset_port() {
  return port::vector("offset", {}, "Where it acts, from the body's position; [0, 0] is its centre of mass.");
}

inline std::optional<Vec2> point_of_action(Call& call, const Object& body) {
  const Vec2 offset = call.vector("offset");
  return offset != Vec2{} ? std::optional(scene_position(body) + offset) : std::nullopt;
}

/// What the last move of the character in the input "object" came to; null before its first.
inline const Slide* last_slide(Call& call) {
  Object* body = body_of(call);
  return body != nullptr ? call.world().physics().last_slide(*body) : nullptr;
}

inline Port layer_port() {
  return port::name("layer", Names::layer, "", "Several go with commas between; with none, all.");
}

/// By the inputs "layer" and "sensors". It passes over the behaviour's own body.
inline QueryFilter filter_of(Call& call) {
  QueryFilter filter{.sensors = call.flag("sensors")};
  if (call.self().parent != nullptr) filter.except = &call.self();
  const std::string layers = call.text("layer");
  for (const auto part : std::views::split(layers, ',')) {
    const std::string_view name(part);
    if (const std::size_t first = name.find_first_not_of(' '); first != name.npos)
      filter.layers.emplace_back(name.substr(first, name.find_last_not_of(' ') + 1 - first));
  }
  call.charge(32);
  return filter;
}

/// Gives "objects", each once in the order of making, and "first".
inline void give_bodies(Call& call, std::vector<Serial> bodies) {
  std::ranges::sort(bodies);
  bodies.erase(std::ranges::unique(bodies).begin(), bodies.end());
  std::vector<Value> found;
  for (const Serial serial : bodies) {
    if (Object* body = call.world().find(serial); body != nullptr && !body->dying) found.push_back(call.value_of(body));
  }
  call.charge(4 * bodies.size());
  if (!found.empty()) call.give("first", found.front());
  call.give("objects", call.made_list(std::move(found)));
}

}  // namespace troupe::runtime::nodes
