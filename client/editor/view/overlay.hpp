// What the editor paints over the scene: marks, outlines and teammates.
#pragma once

#include "client/editor/kit/theme.hpp"
#include "client/editor/project/points.hpp"
#include "client/editor/project/workspace.hpp"

namespace troupe::editor {

/// About as many as can still be told apart.
inline constexpr std::size_t most_outlines = 1000;

void paint_box(const Camera& camera, const Transform& world, const Box& local, ImU32 color);
/// With a dark edge, so that it shows on a scene of its own colour.
void paint_edged_box(const Camera& camera, const Transform& world, const Box& local, ImU32 color);
void paint_outline(Workspace& workspace, const Item& item, ImU32 color);
/// Those that are in view, up to `most_outlines`.
void paint_outlines(Workspace& workspace, std::span<const RecordId> ids, ImU32 color);
/// A short text on a rounded plate.
void paint_tag(ImVec2 top_left, std::string_view text, ImU32 plate, ImU32 ink);
/// Someone else's, with their name.
void paint_pointer(ImVec2 tip, std::string_view name, ImU32 color);
void paint_path(const Camera& camera, const Path& path, ImU32 color);
/// From a point of the scene to the pointer.
void paint_marquee(const Camera& camera, Vec2 from);

void paint_marks(Workspace& workspace);
void paint_teammates(Workspace& workspace);
/// What agents have just changed.
void paint_highlights(Workspace& workspace);

}  // namespace troupe::editor
