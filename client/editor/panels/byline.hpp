// Who did something and when, shown alike in comments, activity and proposals.
#pragma once

#include "client/editor/kit/theme.hpp"
#include "client/editor/project/workspace.hpp"

namespace troupe::editor {

struct Byline {
  std::string_view name;
  bool agent = false;
  /// For an agent, where that is known.
  std::string_view works_for;
  /// As the server writes it.
  std::string_view time;

  /// Of a comment or a reply.
  static Byline of(const Record& message);
  /// In full and with the exact time, for a tooltip.
  std::string description() const;
};

/// How far in a byline's text starts, in the interface's units.
inline constexpr float byline_indent = 30;

/// In their colour while they are here.
void paint_author(const Workspace& workspace, ImVec2 center, float radius, std::string_view name, bool agent);
/// One line: the avatar, the name, whom they work for, and at the right how long ago.
void paint_byline(const Workspace& workspace, const Byline& byline, ImVec2 top_left, float width);

}  // namespace troupe::editor
