// What the nodes of scenes and cameras share.
#pragma once

#include "core/runtime/cameras.hpp"
#include "core/runtime/nodes/node.hpp"
#include "core/runtime/scenes.hpp"

namespace troupe::runtime::nodes {

/// `first`, and then the inputs that `transition_of` reads.
inline std::vector<Port> with_transition(std::vector<Port> first) {
  const Transition usual;
  first.insert(first.end(), {port::choice("transition", transition_styles), port::number("seconds", usual.seconds),
                             port::color("color", usual.color),
                             port::vector("center", usual.center, "Where an iris closes, as a share of the screen."),
                             port::number("angle", usual.angle, "The way that a wipe travels."),
                             port::number("block", usual.block, "The largest blocks of \"pixelate\"."),
                             port::asset("shader", "shader", "For the transition \"shader\".")});
  return first;
}

inline Transition transition_of(Call& call) {
  const auto style = std::ranges::find(transition_styles, call.text("transition"));
  if (style == transition_styles.end()) {
    call.mistake(fmt::format("{} is no transition.", in_quotes(call.text("transition"))));
    return {};
  }
  return {static_cast<Transition::Style>(style - transition_styles.begin()),
          call.number("seconds"),
          call.raw("color").color(),
          call.vector("center"),
          call.number("angle"),
          call.number("block"),
          call.asset("shader")};
}

/// The input "scene", or with none the behaviour's own.
inline RecordId scene_or_own(Call& call) {
  const RecordId& scene = call.asset("scene");
  return scene ? scene : call.self().scene->root->id();
}

inline Port camera_port() {
  return port::object("camera", "A camera; for any other object, the first camera of its scene.");
}

/// The camera that shows an object's scene; null if there is none.
inline Object* camera_for(Call& call, Object& object) {
  if (object.is("camera")) return &object;
  call.charge(16);
  const Object* camera = shots_of(call.world(), *object.scene).front().camera;
  return camera != nullptr ? call.world().find(camera->serial) : nullptr;
}

/// By the input "camera". Null, and a mistake, if there is none.
inline Object* camera_of(Call& call) {
  Object* object = call.object("camera");
  Object* camera = object != nullptr ? camera_for(call, *object) : nullptr;
  if (camera == nullptr) call.mistake("The scene has no camera.");
  return camera;
}

}  // namespace troupe::runtime::nodes
