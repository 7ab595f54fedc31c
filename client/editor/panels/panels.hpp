// The panels that stand in the docks. Each is one file, and one row of the table in docks.cpp.
#pragma once

#include "client/editor/kit/theme.hpp"
#include "client/editor/panels/desk.hpp"

namespace troupe::editor {

class Panel {
 public:
  explicit Panel(Desk& owner) : desk(owner), workspace(owner.workspace) {}
  Panel(const Panel&) = delete;
  Panel& operator=(const Panel&) = delete;
  virtual ~Panel() = default;

  /// Fills the current window.
  virtual void draw() = 0;
  /// A number to show on its tab, unless zero.
  virtual std::size_t badge() const { return 0; }
  virtual bool has_tab() const { return true; }

 protected:
  Desk& desk;
  Workspace& workspace;
};

std::unique_ptr<Panel> outliner_panel(Desk& desk);
std::unique_ptr<Panel> inspector_panel(Desk& desk);
std::unique_ptr<Panel> assets_panel(Desk& desk);
std::unique_ptr<Panel> console_panel(Desk& desk);
std::unique_ptr<Panel> conflicts_panel(Desk& desk);
std::unique_ptr<Panel> activity_panel(Desk& desk);
std::unique_ptr<Panel> comments_panel(Desk& desk);
std::unique_ptr<Panel> proposals_panel(Desk& desk);
std::unique_ptr<Panel> history_panel(Desk& desk);
std::unique_ptr<Panel> trash_panel(Desk& desk);

std::string_view level_icon(Level level);
ImU32 level_color(Level level);

/// The texture from the assets panel that was dropped on the last widget in this frame, if any.
RecordId dropped_texture(ImGuiDragDropFlags flags = 0);

/// Paints a texture's image as large as fits in a square, on a plate that shows what is clear.
void paint_texture(Desk& desk, const Record& texture, ImVec2 top_left, float side);

}  // namespace troupe::editor
