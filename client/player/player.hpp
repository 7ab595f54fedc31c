// The player from start to exit: it loads a game, and plays it in a window or for a number of steps with none.
#pragma once

#include "core/base/json.hpp"

namespace troupe::player {

struct Launch {
  /// See `open_game`.
  std::string place;
  /// A file of input, which stands in for the controls until it ends.
  std::string input;
  /// By its id or name.
  std::string scene;
  /// Ends after this many steps. They are taken at once and with no window, unless `window` is set.
  std::optional<std::uint64_t> frames;
  bool window = false;
  /// In place of the game's own choice.
  std::optional<bool> fullscreen;
  /// The PNG file for the last frame.
  std::string screenshot;
};

/// Returns `runtime::state_json` of the game as it was left, with "halted" if an error ended it.
Result<JsonObject> play(const Launch& launch);

}  // namespace troupe::player
