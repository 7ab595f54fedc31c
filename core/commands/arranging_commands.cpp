#include "core/commands/command.hpp"

namespace troupe {

std::vector<Command> arranging_commands() { return {}; }

}  // namespace troupe
