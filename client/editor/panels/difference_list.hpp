// The differences of a proposal or a comparison, one a row.
#pragma once

#include "client/editor/kit/theme.hpp"
#include "client/editor/project/ghost.hpp"

namespace troupe::editor {

ImU32 difference_color(Difference::What what);

/// Fills what is left of the window, and returns the one that was clicked, if any.
const Difference* draw_differences(const Ghost& ghost);

}  // namespace troupe::editor
