// How colliders and joints look in the scene view, and which of them show there.
#pragma once

#include "client/editor/physics/grips.hpp"
#include "client/editor/project/workspace.hpp"

namespace troupe::editor {

struct Desk;

inline bool is_physics_part(const Item& item) { return item.record->is("collider") || item.record->is("joint"); }

/// With this person's preview, or else a teammate's.
Gripped as_shown(Workspace& workspace, const Item& item);
/// How far from a joint its arc and its axis reach, in the scene.
double arm_of(const Camera& camera);

/// Those of the selection and of the bodies that it is in. With marks, also joints and the colliders that have no
/// picture to stand for them, and with collision outlines, all.
std::vector<const Item*> shown_physics_parts(Desk& desk);

/// A collider's corners in the scene, with its curves cut fine.
std::vector<Vec2> collider_outline(Workspace& workspace, const Item& collider);
/// Whether a point of the scene is within `reach` of a collider's outline, or on a joint's mark.
bool is_on_outline(Workspace& workspace, const Item& item, Vec2 point, double reach);

/// Returns false if it is out of view. One that is `lit` is filled, or shows its limits.
bool paint_physics_part(Workspace& workspace, const Item& item, bool lit);

}  // namespace troupe::editor
