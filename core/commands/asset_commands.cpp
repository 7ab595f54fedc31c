#include "core/commands/command.hpp"

namespace troupe {

std::vector<Command> asset_commands() { return {}; }

}  // namespace troupe
