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
  /// Once a frame, in front or not.
  virtual void update() {}
  /// Between frames, for a slice of long work. Returns whether there is something new to draw.
  virtual bool poll() { return false; }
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
std::unique_ptr<Panel> problems_panel(Desk& desk);
std::unique_ptr<Panel> palette_panel(Desk& desk);
std::unique_ptr<Panel> library_panel(Desk& desk);

std::string_view level_icon(Level level);
ImU32 level_color(Level level);

/// Lets the last widget be dragged as these scenes, assets, parts or folders. The first is the one under the pointer.
void drag_assets(Desk& desk, std::span<const RecordId> ids);
/// What is being dragged that way at this moment; mostly nothing.
std::vector<RecordId> dragged_assets();
/// What was dropped on the last widget in this frame. Call it only if the widget takes what `dragged_assets` gives,
/// since it lights the widget up.
std::vector<RecordId> dropped_assets(ImGuiDragDropFlags flags = 0);

/// Paints any record as large as fits in a square, on a plate: a texture, frame, animation, tileset, font, scene or
/// prefab as it looks, and anything else, or what is not ready yet, as its icon. It never blocks.
void paint_thumbnail(Desk& desk, const Record& record, ImVec2 top_left, float side);

/// Deletes any records as one undo step. If something else uses an asset among them, it first asks, listing the uses.
void delete_asking(Desk& desk, std::vector<RecordId> ids);
/// Opens the list of what uses these records.
void show_uses(Desk& desk, std::vector<RecordId> ids);
/// Brings the Assets panel forward, at the folder of a scene, an asset or a part, and selects that.
void show_in_assets(Desk& desk, const RecordId& id);

}  // namespace troupe::editor
