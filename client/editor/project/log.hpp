// What the editor has told its user, for the console and for the message over the scene.
#pragma once

#include <chrono>
#include <deque>

#include "client/link/status.hpp"
#include "core/base/id.hpp"

namespace troupe::editor {

using Level = client::Notice::Level;

struct LogLine {
  Level level;
  std::string message;
  std::chrono::system_clock::time_point time;
  /// The record that it leads to, if any.
  RecordId about;
  /// Said by the running game, in this step. Only the console shows such a line.
  std::optional<std::uint64_t> step;
  /// How often the game has said it in a row.
  std::uint64_t count = 1;
};

struct Log {
  static constexpr std::size_t most_lines = 500;

  std::deque<LogLine> lines;
  /// How many lines there have ever been.
  std::size_t total = 0;
  /// Warnings and errors since the console was last in sight.
  std::size_t unseen = 0;

  void add(Level level, std::string message, const RecordId& about = {}, std::optional<std::uint64_t> step = {}) {
    lines.push_back({level, std::move(message), std::chrono::system_clock::now(), about, step});
    if (lines.size() > most_lines) lines.pop_front();
    ++total;
    if (level != Level::info) ++unseen;
  }
};

}  // namespace troupe::editor
