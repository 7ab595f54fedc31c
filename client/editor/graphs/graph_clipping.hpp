// Nodes, groups, notes and states on their way through the clipboard. It needs no window.
#pragma once

#include "client/editor/project/selection.hpp"
#include "core/commands/arranging/clipping.hpp"

namespace troupe::editor {

/// Records that are drawn in one graph or machine, with the transitions between them, the variables of their own that
/// they name, and the assets that they use.
Clipping graph_clipping(const Model& model, std::span<const Record* const> drawn);

/// Whether it came from `graph_clipping`.
bool holds_drawing(const Clipping& clipping);

/// Pastes it into a graph, a state or a machine, `offset` from where it was. A variable that it brings is added only
/// if none of that name and type is there.
Result<Json> graph_pasting_plan(const Model& model, const Clipping& clipping, const Record& holder, Vec2 offset);

/// Deselects the variables and transitions that were made along with cards.
void keep_drawn(Selection& selection, const Model& model);

}  // namespace troupe::editor
