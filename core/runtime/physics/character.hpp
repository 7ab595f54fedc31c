// Moves a kinematic body as a character: along floors and walls, on platforms, and against what it can push.
#pragma once

#include "core/runtime/physics/simulation.hpp"

namespace troupe::physics {

/// `body` has a Character, whose Slide this fills in. `up` has a length of 1 or 0.
void move_and_slide(Simulation& simulation, Body& body, Vec2 velocity, Vec2 up);
/// After the others have moved: goes along with its platform, and out of what has run into it.
void ride(Simulation& simulation, Body& body);
bool drop_through(Simulation& simulation, Body& body);

}  // namespace troupe::physics
