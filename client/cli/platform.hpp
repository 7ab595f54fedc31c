// Asking a person at a terminal, hearing when they interrupt, and running other programs.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/result.hpp"

namespace troupe::cli::platform {

bool input_is_terminal();
bool errors_are_terminal();

/// From here on, Ctrl+C, SIGTERM and SIGHUP only make `interrupted` true. Call it before any thread starts.
void hold_interruptions();
bool interrupted();

enum class Echo { on, off };

/// Prompts on standard error and reads a line of standard input; nothing at its end. The terminal is left as it was
/// found, even after Ctrl+C.
std::optional<std::string> ask(std::string_view prompt, Echo echo);

bool is_root();
bool has_display();
std::string host_name();

struct Launch {
  std::vector<std::string> arguments;
  /// Each is `NAME=VALUE`, or a name alone, which removes that variable.
  std::vector<std::string> environment;
  /// Files that take the place of its standard output and error, if given.
  std::filesystem::path output;
  std::filesystem::path errors;
};

/// A program that Ctrl+C does not reach. It is asked to end, and waited for, when its owner ends.
class Child {
 public:
  static Result<Child> start(const Launch& launch);
  Child(Child&& other) noexcept : id_(std::exchange(other.id_, 0)), status_(other.status_) {}
  Child& operator=(Child&&) = delete;
  ~Child();

  bool running();
  /// Whether it has ended, and with anything but 0.
  bool failed() const { return status_ != 0; }

 private:
  explicit Child(int id) : id_(id) {}
  int id_;
  int status_ = 0;
};

}  // namespace troupe::cli::platform
