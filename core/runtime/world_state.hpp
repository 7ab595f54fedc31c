// What a World is made of. Private to the runtime.
#pragma once

#include "core/runtime/animation/animations.hpp"
#include "core/runtime/behaviours/behaviours.hpp"
#include "core/runtime/cameras.hpp"
#include "core/runtime/emitters.hpp"
#include "core/runtime/physics/physics.hpp"
#include "core/runtime/pointing.hpp"
#include "core/runtime/population.hpp"
#include "core/runtime/scenes.hpp"
#include "core/runtime/sound/sounds.hpp"
#include "core/runtime/world.hpp"

namespace troupe::runtime {

struct World::State {
  State(World& world, const Model& project) : population(project, world.options().most_weight), scenes(world) {}

  Population population;
  Scenes scenes;
  // Made once the World can answer them.
  std::optional<Pointing> pointing;
  std::optional<Physics> physics;
  std::optional<Animations> animations;
  std::optional<Sounds> sounds;
  std::optional<Cameras> cameras;
  std::optional<Emitters> emitters;
  std::optional<Behaviours> behaviours;
};

}  // namespace troupe::runtime
