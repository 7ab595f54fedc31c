#include "client/cli/platform.hpp"

#include <termios.h>
#include <unistd.h>

#include <csignal>
#include <iostream>

namespace troupe::cli::platform {
namespace {

/// Ctrl+C ends the line instead of the process, so that the echo can be turned on again first.
class QuietTerminal {
 public:
  QuietTerminal() : known_(::tcgetattr(STDIN_FILENO, &original_) == 0) {
    if (!known_) return;
    termios quiet = original_;
    quiet.c_lflag &= ~static_cast<tcflag_t>(ECHO | ISIG);
    quiet.c_cc[VEOL] = original_.c_cc[VINTR];
    ::tcsetattr(STDIN_FILENO, TCSANOW, &quiet);
  }
  QuietTerminal(const QuietTerminal&) = delete;
  QuietTerminal& operator=(const QuietTerminal&) = delete;
  ~QuietTerminal() {
    if (known_) ::tcsetattr(STDIN_FILENO, TCSANOW, &original_);
    std::cerr << '\n';
    if (interrupted_) std::raise(SIGINT);
  }

  std::optional<std::string> read_line() {
    std::string line;
    for (char c = 0; std::cin.get(c); line += c) {
      if (c == '\n') return line;
      interrupted_ = known_ && static_cast<cc_t>(c) == original_.c_cc[VINTR];
      if (interrupted_) break;
    }
    return std::nullopt;
  }

 private:
  termios original_{};
  bool known_;
  bool interrupted_ = false;
};

}  // namespace

bool input_is_terminal() { return ::isatty(STDIN_FILENO) == 1; }

bool errors_are_terminal() { return ::isatty(STDERR_FILENO) == 1; }

void hold_interruptions() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  ::pthread_sigmask(SIG_BLOCK, &signals, nullptr);
}

bool interrupted() {
  sigset_t signals;
  return ::sigpending(&signals) == 0 && (sigismember(&signals, SIGINT) == 1 || sigismember(&signals, SIGTERM) == 1);
}

std::optional<std::string> ask(std::string_view prompt, Echo echo) {
  std::optional<QuietTerminal> quiet;
  if (echo == Echo::off) quiet.emplace();
  std::cerr << prompt << std::flush;
  if (quiet) return quiet->read_line();
  std::string line;
  if (!std::getline(std::cin, line)) return std::nullopt;
  return line;
}

}  // namespace troupe::cli::platform
