// What the editor has told its user, for the console and for the message over the scene.
#pragma once

#include <chrono>
#include <deque>

#include "client/link/status.hpp"

namespace troupe::editor {

using Level = client::Notice::Level;

struct LogLine {
  Level level;
  std::string message;
  std::chrono::system_clock::time_point time;
};

struct Log {
  static constexpr std::size_t most_lines = 500;

  std::deque<LogLine> lines;
  /// How many lines there have ever been.
  std::size_t total = 0;
  /// Warnings and errors since the console was last in sight.
  std::size_t unseen = 0;

  void add(Level level, std::string message) {
    lines.push_back({level, std::move(message), std::chrono::system_clock::now()});
    if (lines.size() > most_lines) lines.pop_front();
    ++total;
    if (level != Level::info) ++unseen;
  }
};

}  // namespace troupe::editor
