// A game that is ready to play: its records in memory, and its files checked and on this computer.
#pragma once

#include <stop_token>

#include "core/base/bytes.hpp"
#include "core/document/model.hpp"

namespace troupe::player {

struct Game {
  Model model;
  /// The settings' title, or else the name that it was released or exported under.
  std::string title;
  std::filesystem::path save_file;
  /// Any thread may call it.
  std::function<Result<Bytes>(const std::string& hash)> read;
  std::vector<std::string> warnings;
};

/// Told the game's name, and how many of how many bytes are ready.
using Progress = std::function<void(std::string_view name, std::int64_t done, std::int64_t total)>;

/// `place` is a link, the folder of an exported game or a project, or empty for the game beside this program. A link's
/// game is kept, so that only what has changed is fetched again, and it still plays while its server is away. Blocks.
Result<Game> open_game(const std::string& place, const Progress& progress, const std::stop_token& stop);

}  // namespace troupe::player
