// Asking a person at a terminal.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace troupe::cli::platform {

bool input_is_terminal();

enum class Echo { on, off };

/// Prompts on standard error and reads a line of standard input; nothing at its end. The terminal is left as it was
/// found, even after Ctrl+C.
std::optional<std::string> ask(std::string_view prompt, Echo echo);

}  // namespace troupe::cli::platform
