// The edits that menus, keys and panels ask for, each put as a plan.
#pragma once

#include "client/editor/project/workspace.hpp"

namespace troupe::editor {

void set_values(Workspace& workspace, std::span<const RecordId> ids, const JsonObject& values);

void add_scene(Workspace& workspace);
/// Adds an object at a scene point: inside the selected group if there is one, else in front of everything. A taken
/// name gets a number.
void add_object(Workspace& workspace, std::string_view kind, std::string_view name, JsonObject values, Vec2 at);
void add_sprite(Workspace& workspace, const RecordId& texture, Vec2 at);
/// What a new object of a kind, or a shape of a form, needs beside its defaults to be seen.
JsonObject first_values(std::string_view kind_or_shape);

void delete_selection(Workspace& workspace);
void duplicate_selection(Workspace& workspace);
void select_all(Workspace& workspace);

/// Whether every selected object may go under `parent`.
bool can_move_selection(Workspace& workspace, const Record& parent);
/// Puts the selected objects under `parent`, just behind `before` or in front of all, where they are in the scene.
void move_selection(Workspace& workspace, const Record& parent, const Record* before);

enum class Restack { to_front, forward, backward, to_back };
void restack_selection(Workspace& workspace, Restack where);

}  // namespace troupe::editor
