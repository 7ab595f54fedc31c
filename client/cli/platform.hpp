// Asking a person at a terminal, and hearing when they interrupt.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace troupe::cli::platform {

bool input_is_terminal();
bool errors_are_terminal();

/// From here on, Ctrl+C and SIGTERM only make `interrupted` true. Call it before any thread starts.
void hold_interruptions();
bool interrupted();

enum class Echo { on, off };

/// Prompts on standard error and reads a line of standard input; nothing at its end. The terminal is left as it was
/// found, even after Ctrl+C.
std::optional<std::string> ask(std::string_view prompt, Echo echo);

}  // namespace troupe::cli::platform
