// The table of commands. The editor, the command line and HTTP all edit through it.
#pragma once

#include "core/commands/step.hpp"

namespace troupe {

struct Argument {
  std::string_view name;
  /// What it takes, as in "a list of ids".
  std::string_view type;
  bool required = false;
  std::string_view help;
};

struct Command {
  std::string_view name;
  std::string_view help;
  std::vector<Argument> arguments;
  /// Makes the edit on the step's draft, and returns its sentence.
  Result<std::string> (*run)(Step& step);
};

std::span<const Command> all_commands();

// Each is defined in the file of its name.
Command create_command();
Command set_command();
Command set_each_command();
Command move_command();
Command delete_command();
Command duplicate_command();
Command put_command();

}  // namespace troupe
