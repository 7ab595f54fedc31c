// What the Outliner lists while a graph or a state machine is in front.
#pragma once

#include "client/editor/panels/desk.hpp"

namespace troupe::editor {

/// Fills the current window with the graph's events, states, variables and ports. False if no graph is in front.
bool draw_graph_outline(Desk& desk);

}  // namespace troupe::editor
