// Reads the command line and runs the command that it names.
#pragma once

#include <span>

#include "client/cli/command.hpp"

namespace troupe::cli {

/// `words` starts with the program's name. Asking for help or the version gives a Report like any other.
Outcome<> run(std::span<const char* const> words, std::string_view version);

}  // namespace troupe::cli
