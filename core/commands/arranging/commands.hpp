// The commands that arrange objects, and what they share.
#pragma once

#include "core/commands/command.hpp"

namespace troupe {

Command group_command();
Command ungroup_command();
Command align_command();
Command distribute_command();
Command paste_command();

/// The step's "ids" in the order of the tree, if they are objects of one scene or prefab, and at least `fewest`.
Result<Records> objects_together(const Step& step, std::size_t fewest);

/// Whether `record` is or holds a tile layer whose tilemap is not inside it.
bool needs_outer_tilemap(const Record& record);

}  // namespace troupe
