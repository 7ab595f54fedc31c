// The notices that stand at the top of the scene view for as long as they hold, each with one button.
#pragma once

#include "client/editor/kit/widgets.hpp"

namespace troupe::editor {

struct Banner {
  /// Scripts know it as "banner:" and this.
  std::string_view name;
  std::string_view glyph;
  ImU32 color = shade::accent;
  std::string text;
  std::string_view action;
  Tone tone = Tone::plain;
};

/// Draws it at the top of `room`, and takes its height from that. Returns whether its button was pressed.
bool draw_banner(const Banner& banner, Box& room);

}  // namespace troupe::editor
