// What the tile tool's strip and the palette share with the tile actions.
#pragma once

#include "client/editor/panels/actions.hpp"

namespace troupe::editor {

/// Whether the grid of the layer that is being painted shows.
bool tile_grid_shown(const Desk& desk);
/// A button for an action, lit while that is checked, with `help` in its tooltip.
void switch_button(Desk& desk, std::string_view title, std::string_view help = {});

}  // namespace troupe::editor
