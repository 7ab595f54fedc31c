// Runs a program from a test and talks to it. Whatever goes wrong throws, which fails the test.
#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace troupe::test {

/// How long a test waits for anything before it fails. Generous, since only a failing test waits that long.
inline constexpr std::chrono::seconds patience{90};

/// Polls `condition` until it holds; false if it never does. Use as `REQUIRE(eventually([&] { … }))`.
bool eventually(const std::function<bool()>& condition, std::chrono::milliseconds limit = patience);

/// One of Troupe's programs, such as "troupe-server".
std::string program(std::string_view name);
/// One of the toolchain's, such as "node" or "psql".
std::string tool(std::string_view name);

struct Command {
  /// The program, as a path or a name on PATH, then its arguments.
  std::vector<std::string> arguments;
  /// Changes to the test's own environment. No value removes a variable.
  std::map<std::string, std::optional<std::string>> environment;
  /// Its working folder, if not the test's.
  std::filesystem::path folder;
};

/// Its output is collected in the background, so it never blocks on a full pipe. It is killed with its owner.
class Process {
 public:
  explicit Process(const Command& command);
  Process(Process&&) noexcept;
  Process& operator=(Process&&) noexcept;
  ~Process();

  void write(std::string_view bytes);
  void write_line(std::string_view line);
  void close_input();

  /// The next line of standard output, or nothing at its end.
  std::optional<std::string> read_line();
  /// All that it has written so far, lines already read included.
  std::string output() const;
  std::string errors() const;

  int id() const;
  bool running();
  void signal(int number);
  /// Its exit code, or 128 plus the signal that ended it.
  int wait();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

struct Finished {
  int exit_code = 0;
  std::string output;
  std::string errors;
};
/// Runs a program to its end, with `input` as its standard input.
Finished run(const Command& command, std::string_view input = {});

}  // namespace troupe::test
