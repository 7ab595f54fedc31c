// A game as a folder that needs nothing else: the player, its libraries, game.json and the game's files.
#pragma once

#include <stop_token>

#include "client/link/api.hpp"
#include "core/formats/project_folder.hpp"

namespace troupe::client {

inline constexpr std::string_view player_name = "troupe-player";
inline constexpr std::string_view game_file_name = "game.json";
/// Each file in it is named by its hash.
inline constexpr std::string_view game_files_folder = "files";

/// Fetches from the server each time that it is asked.
FileSource stored_files(const Api& api, const ProjectId& project);

struct GameExport {
  ProjectId project;
  std::string name;
  /// As `version_of` gives them.
  JsonObject records;
  FileSource files;
  std::filesystem::path folder;
  /// Told how many of how many files are done.
  std::function<void(std::size_t, std::size_t)> progress;
};

struct ExportedGame {
  std::size_t records = 0;
  std::size_t files = 0;
  std::size_t libraries = 0;
  std::int64_t bytes = 0;
  std::vector<std::string> warnings;
};

/// The player is the one beside this program. The folder must be new, empty or an earlier export of a game, from which
/// it removes only the files and libraries that are no longer needed. Blocks.
Result<ExportedGame> export_game(const GameExport& game, const std::stop_token& stop = {});

}  // namespace troupe::client
