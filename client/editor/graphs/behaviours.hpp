// Giving objects behaviours.
#pragma once

#include "client/editor/panels/desk.hpp"

namespace troupe::editor {

/// Whether an object can be given this asset as a behaviour: it is a graph or a state machine.
bool is_behaviour_asset(const Record& asset);
/// Adds a behaviour that runs `graph` to `object`, as one undo step, and selects it. A failure goes to the log.
void add_behaviour(Desk& desk, const RecordId& graph, const RecordId& object);

}  // namespace troupe::editor
