// Giving objects behaviours.
#pragma once

#include "client/editor/panels/desk.hpp"

namespace troupe::editor {

/// Whether an object can be given this asset as a behaviour: it is a graph or a state machine.
bool is_behaviour_asset(const Record& asset);
bool takes_behaviours(const Record& record);
/// Adds a behaviour that runs `graph` to `object`, as one undo step, and selects the object. A failure goes to the log.
void add_behaviour(Desk& desk, const RecordId& graph, const RecordId& object);
/// Whether `asset` may be dropped on `object`: a behaviour, or a timeline for it to play.
bool can_give(const Record& asset, const Record& object);
void give(Desk& desk, const Record& asset, const Record& object);
/// Makes and opens a `graph`, `machine`, `variables` or `struct`. With an `object`, that is given it as a behaviour.
void add_graph_asset(Desk& desk, std::string_view kind, const Record* object = nullptr);
/// Fills an open menu with what `object` can be given: a new graph, or one of the project or the library.
void behaviour_menu(Desk& desk, const Record& object);

}  // namespace troupe::editor
