// The game that runs in the editor, on a private World that follows the project's edits.
#pragma once

#include "client/editor/panels/desk.hpp"
#include "core/runtime/world.hpp"

namespace troupe::editor {

/// The running game, or null. It is stepped at the start of a frame, whichever tab is in front, and a frame is drawn
/// after every step. Keep neither it nor its objects across frames: keep a Serial, with `run_number`.
runtime::World* running_world(Desk& desk);
/// Grows each time that a game starts, so that what was asked of one World can be asked of the next.
std::uint64_t run_number(Desk& desk);
/// Whether the person has paused it from the editor. That is not the game's own pause.
bool run_paused(Desk& desk);

/// What the Game tab and the script's report know of it. Only client/editor/play looks inside.
class Playing;

}  // namespace troupe::editor
