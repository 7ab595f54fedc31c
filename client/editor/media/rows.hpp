// The inspector's rows for what plays timelines and sounds, and for the project's buses.
#pragma once

#include "client/editor/panels/desk.hpp"

namespace troupe::editor {

/// Draws nothing for a record that has none.
void draw_media_rows(Desk& desk, const Record& record);

/// A row for each bus, with its volume, and a button that adds one.
void draw_buses(Desk& desk);

}  // namespace troupe::editor
