// What the editor asks of the operating system, beyond GLFW.
#pragma once

#include <filesystem>
#include <optional>
#include <stop_token>
#include <string>

namespace troupe::editor::platform {

/// The CPU time that the calling thread has used.
double thread_milliseconds();

/// The next bytes of standard input; nothing at its end, or once `stop` is requested.
std::optional<std::string> read_input(const std::stop_token& stop);

std::filesystem::path home_folder();

}  // namespace troupe::editor::platform
