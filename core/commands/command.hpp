// The table of commands. The editor, the command line, HTTP and agents all edit through it.
#pragma once

#include "core/commands/step.hpp"

namespace troupe {

struct Command {
  std::string_view name;
  std::string_view help;
  /// In `all_commands`, these include "command" and "expect", which every step takes.
  std::vector<Argument> arguments;
  /// Steps that show it, as JSON text. Those of all commands, in order, are one plan that runs on any project.
  std::string_view examples;
  /// Makes the edit on the step's draft, and returns its sentence. The arguments have their declared types.
  Result<std::string> (*run)(Step& step);
};

std::span<const Command> all_commands();

/// Whether every command takes this argument.
constexpr bool is_common(const Argument& argument) { return argument.name == "command" || argument.name == "expect"; }

// Each is defined in the file of its name.
Command create_command();
Command set_command();
Command set_each_command();
Command move_command();
Command delete_command();
Command restore_command();
Command duplicate_command();
Command put_command();
Command comment_command();
Command reply_command();
std::vector<Command> arranging_commands();
std::vector<Command> asset_commands();
std::vector<Command> graph_commands();
std::vector<Command> library_commands();
std::vector<Command> media_commands();
std::vector<Command> physics_commands();
std::vector<Command> pixel_art_commands();
std::vector<Command> pixel_commands();
std::vector<Command> prefab_commands();
std::vector<Command> tile_commands();
std::vector<Command> vector_commands();

}  // namespace troupe
