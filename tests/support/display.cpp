#include "tests/support/display.hpp"

#include <fmt/format.h>

#include <csignal>
#include <stdexcept>

namespace troupe::test {

// Without -noreset, Xvfb restarts when its last window closes, and refuses the next one meanwhile.
VirtualDisplay::VirtualDisplay(int width, int height)
    : server_({.arguments = {"Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0",
                             fmt::format("{}x{}x24", width, height)}}) {
  const std::optional<std::string> number = server_.read_line();
  if (!number) throw std::runtime_error("Xvfb did not start: " + server_.errors());
  name_ = ":" + *number;
}

// Asked to end, rather than killed, it removes its socket.
VirtualDisplay::~VirtualDisplay() {
  if (!server_.running()) return;
  server_.signal(SIGTERM);
  eventually([&] { return !server_.running(); });
}

Command VirtualDisplay::showing(Command command) const {
  command.environment["DISPLAY"] = name_;
  command.environment["WAYLAND_DISPLAY"] = std::nullopt;
  return command;
}

}  // namespace troupe::test
