#include "core/commands/command.hpp"

namespace troupe {

std::vector<Command> tile_commands() { return {}; }

}  // namespace troupe
