#include "client/editor/shell/platform.hpp"

#include <poll.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <ctime>

namespace troupe::editor::platform {

double thread_milliseconds() {
  timespec used{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
  return static_cast<double>(used.tv_sec) * 1e3 + static_cast<double>(used.tv_nsec) / 1e6;
}

std::optional<std::string> read_input(const std::stop_token& stop) {
  pollfd input{STDIN_FILENO, POLLIN, 0};
  while (poll(&input, 1, 500) <= 0) {
    if (stop.stop_requested()) return std::nullopt;
  }
  std::array<char, 4096> buffer{};
  const ssize_t size = read(STDIN_FILENO, buffer.data(), buffer.size());
  if (size <= 0 || stop.stop_requested()) return std::nullopt;
  return std::string(buffer.data(), static_cast<std::size_t>(size));
}

std::filesystem::path home_folder() {
  const char* home = std::getenv("HOME");
  return home != nullptr && *home != '\0' ? home : "/";
}

}  // namespace troupe::editor::platform
