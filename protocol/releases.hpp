// Releases as the HTTP API lists them, and the form in which a game reaches a player.
#pragma once

#include <cstdint>
#include <map>

#include "core/base/id.hpp"
#include "core/base/json.hpp"

namespace troupe::protocol {

using ReleaseId = Id<struct ReleaseTag>;

/// What follows a server's address in a release's link, and comes before its code.
inline constexpr std::string_view play_path = "/play/";
/// In base 62, a little over 128 bits.
inline constexpr std::size_t release_code_letters = 22;

struct Release {
  ReleaseId id;
  std::string name;
  std::string link;
  /// From 1, and one more with each update.
  std::int64_t version = 0;
  /// Who made this version; empty if that account is gone.
  std::string author;
  std::string created_at;
  std::string updated_at;
  /// What a player downloads: the records and the files.
  std::int64_t bytes = 0;

  JsonObject json() const;
  static Release from_json(const Json& json);
};

/// The same for every release and export of a project, so that saves outlast an update. It does not give the project's
/// id away.
std::string game_id(const ProjectId& project);

/// All of a game but its records: see `game_text`.
struct GameOutline {
  std::string id;
  std::string name;
  /// The size of each file, by its hash.
  std::map<std::string, std::int64_t, std::less<>> files;
};

/// The JSON of a game. `records` is JSON already, so that serving a game takes no parsing.
std::string game_text(const GameOutline& outline, std::string_view records);
/// Fails for what is no game, or one of a later format. Its records are then `json["records"]`.
Result<GameOutline> read_game_outline(const Json& json);

}  // namespace troupe::protocol
