// The edits that menus, keys and panels ask for, each put as a plan.
#pragma once

#include "client/editor/project/points.hpp"
#include "client/editor/project/workspace.hpp"
#include "core/commands/arranging/lining_up.hpp"

namespace troupe::editor {

void set_values(Workspace& workspace, std::span<const RecordId> ids, const JsonObject& values);
/// The position at which an object stays in its place on the game's screen when it is given this anchor.
std::optional<Vec2> position_for_anchor(Workspace& workspace, const Record& record, const Json& anchor);

/// In `folder`, if that is one.
void add_scene(Workspace& workspace, const RecordId& folder = {});
/// Adds an object at a scene point: inside the selected group if there is one, else in front of everything. A taken
/// name gets a number.
void add_object(Workspace& workspace, std::string_view kind, std::string_view name, JsonObject values, Vec2 at);
/// What a new object of a kind, or a shape of a form, needs beside its defaults to be seen.
JsonObject first_values(std::string_view kind_or_shape);
/// Adds a polygon or a line whose points are those of the scene.
void add_path(Workspace& workspace, const Path& path);

/// Whether it makes an object: a texture, a frame or an animation a sprite, a prefab an instance, and a font a text.
bool placeable(const Record& asset);
/// The plan that adds an object for each of these that is `placeable`, in a row that starts exactly at a scene point.
Json placing_plan(Workspace& workspace, std::span<const RecordId> assets, Vec2 at);
/// Any asset that is `placeable`.
void add_sprite(Workspace& workspace, const RecordId& asset, Vec2 at);

/// Whether it or anything above it is locked.
bool is_locked(const Record& record);
/// The selection without the project's settings and locked objects. Says so if it leaves any of those objects out.
std::vector<RecordId> unlocked_selection(Workspace& workspace);

void duplicate_selection(Workspace& workspace);
/// The plan that copies objects, none under another, to `shift` away in their scene.
Json duplicating_plan(const Model& model, std::span<const RecordId> ids, Vec2 shift);
void select_all(Workspace& workspace);

void group_selection(Workspace& workspace);
void ungroup_selection(Workspace& workspace);
/// Locked objects stay, and the others line up with them.
void align_selection(Workspace& workspace, Edge edge);
void distribute_selection(Workspace& workspace, Axis axis);

/// Whether every selected object may go under `parent`.
bool can_move_selection(Workspace& workspace, const Record& parent);
/// Puts the selected objects under `parent`, just behind `before` or in front of all, where they are in the scene.
void move_selection(Workspace& workspace, const Record& parent, const Record* before);

enum class Restack { to_front, forward, backward, to_back };
void restack_selection(Workspace& workspace, Restack where);

}  // namespace troupe::editor
