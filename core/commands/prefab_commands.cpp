#include "core/commands/command.hpp"

namespace troupe {

std::vector<Command> prefab_commands() { return {}; }

}  // namespace troupe
