// A team's own typed properties, on any record, on a tile, or on an object that an instance shows.
#pragma once

#include "client/editor/panels/desk.hpp"

namespace troupe::editor {

/// Draws a row for each `property/NAME` after `key_prefix`, such as "tile/3,2/" or "override/ID/", and a button that
/// adds one. `inherited` holds the keys of the prefab's object, without the prefix.
void draw_custom_properties(Desk& desk, const Record& record, std::string_view key_prefix = {},
                            const JsonObject* inherited = nullptr);

}  // namespace troupe::editor
