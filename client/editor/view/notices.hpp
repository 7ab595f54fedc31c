// Which banners stand over the scene: a full quota, an open snapshot, and proposals that wait.
#pragma once

#include "client/editor/panels/desk.hpp"

namespace troupe::editor {

/// Stacks them at the top of `area`, and returns the height that they take.
double draw_notices(Desk& desk, const Box& area);

}  // namespace troupe::editor
