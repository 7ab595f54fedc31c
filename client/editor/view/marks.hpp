// The clickable marks of objects that draw nothing, and what lies under the pointer.
#pragma once

#include "client/editor/project/workspace.hpp"

namespace troupe::editor {

/// Half the width of a mark, in the interface's units.
inline constexpr float mark_radius = 9;

/// A group has one only while nothing in it draws.
bool has_mark(const Stage& stage, const Item& item);

/// The scene point in the middle of the view, or a little below where a mark would cover what is put there.
Vec2 clear_spot(Workspace& workspace);

/// The unlocked objects at a point of the window, front first, with marks in front of all.
std::vector<const Item*> pick_at(Workspace& workspace, Vec2 pixel);
/// The unlocked objects that a marquee from `from` to `to` in the scene touches. What it started on, such as a
/// backdrop, is left out.
std::vector<RecordId> pick_in(Workspace& workspace, Vec2 from, Vec2 to);

}  // namespace troupe::editor
