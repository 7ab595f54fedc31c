// The side panels around the scene view, which resize, fold and trade tabs.
#pragma once

#include "client/editor/panels/panels.hpp"

namespace troupe::editor {

class Docks {
 public:
  explicit Docks(Desk& desk);

  /// See `Panel`.
  bool poll();
  void update();
  /// Fills `area` of the window, calling `draw_middle` in a child window with what the docks leave.
  void draw(const Box& area, const std::function<void()>& draw_middle);

 private:
  struct Entry {
    std::string_view glyph;
    std::unique_ptr<Panel> panel;
  };

  std::vector<std::string> shown_tabs(Side side) const;
  float extent(Side side, double room) const;
  void draw_dock(Side side, const Box& area);
  void draw_tabs(Side side, const std::vector<std::string>& tabs, const std::string& front);
  float tab_width(const std::string& name, std::string_view caption) const;
  bool draw_tab(const std::string& name, std::string_view caption, float width, bool in_front);
  void draw_rail(const std::vector<std::string>& tabs);
  void draw_splitter(Side side, const Box& dock);

  Preferences& preferences_;
  std::map<std::string, Entry, std::less<>> panels_;
};

}  // namespace troupe::editor
