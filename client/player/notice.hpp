// What the player's window shows in place of a game: that it is loading, or why it cannot go on.
#pragma once

#include "core/render/painter.hpp"

namespace troupe::player {

struct Notice {
  std::string title;
  std::string text;
  /// What the keys do.
  std::string hint;
  /// From 0 to 1, for a bar.
  std::optional<double> progress;
  bool error = false;

  friend bool operator==(const Notice&, const Notice&) = default;
};

/// For a window of `size` pixels.
DrawList paint_notice(Painter& painter, const Notice& notice, Vec2 size);

}  // namespace troupe::player
