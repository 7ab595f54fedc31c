// What the inspector shows of behaviours, nodes and variables beside their own properties.
#pragma once

#include "client/editor/panels/desk.hpp"
#include "core/document/prefab.hpp"

namespace troupe::editor {

/// After the record's own rows. Nothing for a record that has no part in behaviours.
void draw_graph_rows(Desk& desk, const Record& record);
/// The behaviours inside an instance, whose values are overrides.
void draw_graph_rows(Desk& desk, const Record& instance, const Expansion& inside);

}  // namespace troupe::editor
