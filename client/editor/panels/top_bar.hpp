// The bar across the top of a project: menus, undo, the saved state, who is here, and Share.
#pragma once

#include "client/editor/panels/desk.hpp"

namespace troupe::editor {

/// Returns its height.
float draw_top_bar(Desk& desk);

}  // namespace troupe::editor
