// Makes Box2D's joints from joint objects.
#pragma once

#include "core/runtime/physics/space.hpp"

namespace troupe::physics {

/// Takes it from its bodies, and from Box2D.
void detach(Joint& joint);
/// Joins two bodies of one Space, or with no `to`, one to the scene. Box2D has it only if that makes sense.
void attach(Joint& joint, Body& body, Body* to);
/// Brings in the keys of its motor, without making it anew.
void tune_motor(Joint& joint);
/// Whether a change of this key places it anew, from where its bodies now are.
bool places_joint(std::string_view key);

}  // namespace troupe::physics
