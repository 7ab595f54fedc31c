// How this person has arranged the editor. It belongs to the computer, not to an account or a project.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "core/base/json.hpp"

namespace troupe::editor {

/// A side of the window that holds panels as tabs.
struct Dock {
  /// In the interface's units.
  float size = 0;
  bool folded = false;
  std::vector<std::string> tabs;
  std::string front;
  friend bool operator==(const Dock&, const Dock&) = default;
};

enum class Side { left, right, bottom };
inline constexpr std::array all_sides{Side::left, Side::right, Side::bottom};

struct Preferences {
  std::array<Dock, 3> docks{Dock{260, false, {"Outliner", "Activity", "History"}},
                            Dock{310, false, {"Inspector", "Palette", "Comments", "Proposals"}},
                            Dock{208, false, {"Assets", "Library", "Problems", "Console", "Trash", "Conflicts"}}};
  /// On top of the monitor's own.
  float scale = 1;
  std::string import_folder;
  /// Choices about the view and the tools, such as which marks show. Whoever reads a key gives its default.
  JsonObject view;

  Dock& dock(Side side) { return docks.at(static_cast<std::size_t>(side)); }
  /// Unfolds the dock that holds `panel`, and brings it to the front.
  void reveal(std::string_view panel);
  void move_tab(const std::string& panel, Side side);

  /// Whatever is missing or wrong takes its default, and every panel ends up in exactly one dock. A panel that
  /// `json` does not know goes behind those that it does.
  static Preferences from_json(const Json& json);
  Json json() const;
  friend bool operator==(const Preferences&, const Preferences&) = default;
};

}  // namespace troupe::editor
