#include "core/commands/arranging/commands.hpp"

namespace troupe {

std::vector<Command> arranging_commands() {
  return {paste_command(), align_command(), distribute_command(), group_command(), ungroup_command()};
}

}  // namespace troupe
