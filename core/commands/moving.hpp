// What goes with giving a record another parent.
#pragma once

#include "core/commands/step.hpp"

namespace troupe {

/// Gives `record` the pose that puts it at `world` under its present parent.
Result<> hold_still(Step& step, const Record& record, const Transform& world);

/// Corrects the hint of everything under a record that went to another scene, so that an orphan stays in the new one.
void rehome_children(Draft& draft, const Record& moved);

}  // namespace troupe
