// What the editor paints over the scene: marks, outlines and teammates.
#pragma once

#include "client/editor/kit/theme.hpp"
#include "client/editor/project/workspace.hpp"

namespace troupe::editor {

void paint_box(const Camera& camera, const Transform& world, const Box& local, ImU32 color);
void paint_outline(Workspace& workspace, const Item& item, ImU32 color);
/// Those that are in view, up to a number that can still be told apart.
void paint_outlines(Workspace& workspace, std::span<const RecordId> ids, ImU32 color);
/// A short text on a rounded plate.
void paint_tag(ImVec2 top_left, std::string_view text, ImU32 plate, ImU32 ink);

/// Also the frames of cameras.
void paint_marks(Workspace& workspace);
void paint_teammates(Workspace& workspace);

}  // namespace troupe::editor
