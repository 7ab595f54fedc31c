#include "client/cli/platform.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/utsname.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstring>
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

constexpr int interruptions[] = {SIGINT, SIGTERM, SIGHUP};

std::vector<std::string> environment_with(const std::vector<std::string>& changes) {
  const auto name_of = [](std::string_view entry) { return entry.substr(0, entry.find('=')); };
  std::vector<std::string> entries;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    if (!std::ranges::contains(changes, name_of(*entry), name_of)) entries.emplace_back(*entry);
  }
  std::ranges::copy_if(changes, std::back_inserter(entries), [](const std::string& one) { return one.contains('='); });
  return entries;
}

std::vector<char*> pointers_to(std::vector<std::string>& texts) {
  std::vector<char*> pointers;
  pointers.reserve(texts.size() + 1);
  for (std::string& text : texts) pointers.push_back(text.data());
  pointers.push_back(nullptr);
  return pointers;
}

void redirect(int stream, const std::filesystem::path& path) {
  if (!path.empty()) ::dup2(::open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600), stream);
}

}  // namespace

bool input_is_terminal() { return ::isatty(STDIN_FILENO) == 1; }

bool errors_are_terminal() { return ::isatty(STDERR_FILENO) == 1; }

void hold_interruptions() {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int signal : interruptions) sigaddset(&signals, signal);
  ::pthread_sigmask(SIG_BLOCK, &signals, nullptr);
}

bool interrupted() {
  sigset_t signals;
  return ::sigpending(&signals) == 0 &&
         std::ranges::any_of(interruptions, [&](int signal) { return sigismember(&signals, signal) == 1; });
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

bool is_root() { return ::geteuid() == 0; }

bool has_display() {
  return std::ranges::any_of(std::array{"DISPLAY", "WAYLAND_DISPLAY"}, [](const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr && *value != '\0';
  });
}

std::string host_name() {
  utsname system{};
  return ::uname(&system) == 0 ? system.nodename : "localhost";
}

Result<Child> Child::start(const Launch& launch) {
  std::vector<std::string> arguments = launch.arguments;
  std::vector<std::string> environment = environment_with(launch.environment);
  const std::vector<char*> argument_pointers = pointers_to(arguments);
  const std::vector<char*> environment_pointers = pointers_to(environment);
  const pid_t id = ::access(arguments.front().c_str(), X_OK) == 0 ? ::fork() : -1;
  if (id < 0) return fail("Cannot start {}: {}.", arguments.front(), std::strerror(errno));
  if (id > 0) return Child(id);
  ::setsid();
  ::prctl(PR_SET_PDEATHSIG, SIGTERM);
  sigset_t none;
  sigemptyset(&none);
  ::sigprocmask(SIG_SETMASK, &none, nullptr);
  redirect(STDOUT_FILENO, launch.output);
  redirect(STDERR_FILENO, launch.errors);
  ::execve(argument_pointers.front(), argument_pointers.data(), environment_pointers.data());
  ::_exit(127);
}

Child::~Child() {
  if (id_ == 0) return;
  ::kill(id_, SIGTERM);
  while (::waitpid(id_, nullptr, 0) < 0 && errno == EINTR) {
  }
}

bool Child::running() {
  if (id_ != 0 && ::waitpid(id_, &status_, WNOHANG) != 0) id_ = 0;
  return id_ != 0;
}

}  // namespace troupe::cli::platform
