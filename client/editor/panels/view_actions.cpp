// The actions of the View menu: looking around, what shows, what snaps, and the panels.
#include "client/editor/kit/widgets.hpp"
#include "client/editor/panels/conditions.hpp"
#include "client/editor/view/aids.hpp"

namespace troupe::editor {
namespace {

using namespace when;
constexpr ImGuiKeyChord ctrl = ImGuiMod_Ctrl;
constexpr ImGuiKeyChord shift = ImGuiMod_Shift;

bool has_front(Desk& desk) { return desk.workspace.front() != nullptr; }
bool at_present(Desk& desk) { return !desk.workspace.looking_back(); }

void zoom_by(Desk& desk, double factor) {
  desk.workspace.follow(0);
  desk.workspace.camera.zoom_about(desk.workspace.camera.area.center(), factor);
}

void rescale(Desk& desk, float step) {
  desk.shell.preferences.scale = std::clamp(desk.shell.preferences.scale + step, 0.75F, 3.F);
}

std::vector<Action> looking_actions() {
  return {
      {"View",
       "Fit the scene",
       icon::expand,
       {ImGuiKey_Home},
       has_front,
       [](Desk& desk) { desk.workspace.frame_scene(); }},
      {"View",
       "Frame the selection",
       icon::focus,
       {ImGuiKey_F},
       has_selection,
       [](Desk& desk) { desk.workspace.frame(desk.workspace.selection.ids()); }},
      {"View/Zoom",
       "Zoom in",
       icon::zoom_in,
       {ImGuiKey_Equal, ImGuiKey_KeypadAdd},
       has_front,
       [](Desk& desk) { zoom_by(desk, 1.5); }},
      {"View/Zoom",
       "Zoom out",
       icon::zoom_out,
       {ImGuiKey_Minus, ImGuiKey_KeypadSubtract},
       has_front,
       [](Desk& desk) { zoom_by(desk, 1 / 1.5); }},
      {"View/Zoom",
       "Zoom to 100%",
       icon::search,
       {ImGuiKey_1},
       has_front,
       [](Desk& desk) { zoom_by(desk, 1 / desk.workspace.camera.zoom); }},
  };
}

Action choosing(std::string_view menu, std::string title, std::string_view glyph, Choice choice,
                std::vector<ImGuiKeyChord> keys = {}) {
  return {.menu = menu,
          .title = std::move(title),
          .glyph = glyph,
          .keys = std::move(keys),
          .enabled = always,
          .run =
              [choice](Desk& desk) {
                choose(desk, choice, !chosen(desk, choice));
                if (choice == Choice::snap_to_grid && chosen(desk, choice)) choose(desk, Choice::grid, true);
              },
          .checked = [choice](Desk& desk) { return chosen(desk, choice); }};
}

std::vector<Action> choosing_actions() {
  constexpr std::string_view show = "View/Show";
  constexpr std::string_view snap = "View/Snapping";
  constexpr std::string_view preview = "View/Preview";
  return {
      choosing(show, "Show the grid", icon::grid_3x3, Choice::grid, {ctrl | ImGuiKey_Apostrophe}),
      choosing(show, "Show rulers", icon::ruler, Choice::rulers, {ctrl | ImGuiKey_R}),
      choosing(show, "Show marks of empty objects", icon::circle_dot, Choice::marks),
      choosing(show, "Show camera frames", icon::video, Choice::camera_frames),
      choosing(show, "Show clip areas", icon::scan, Choice::clip_areas),
      choosing(show, "Show collision outlines", icon::pentagon, Choice::collision_outlines),
      choosing(show, "Show solid tiles", icon::brick_wall, Choice::solid_tiles),
      choosing(show, "Show sort lines", icon::baseline, Choice::sort_lines),
      choosing(show, "Show comment pins", icon::message_circle, Choice::comment_pins, {shift | ImGuiKey_C}),
      choosing(show, "Show teammates", icon::users, Choice::teammates),
      choosing(snap, "Snap to neighbours", icon::magnet, Choice::snap_to_objects, {ctrl | ImGuiKey_Semicolon}),
      choosing(snap, "Snap to the grid", icon::grid_3x3, Choice::snap_to_grid, {ctrl | shift | ImGuiKey_Apostrophe}),
      choosing(snap, "Use the tilemap's grid", icon::grid_2x2, Choice::tilemap_grid),
      choosing(preview, "Play animations", icon::play, Choice::animations, {shift | ImGuiKey_A}),
      choosing(preview, "Preview parallax", icon::layers_2, Choice::parallax),
  };
}

std::vector<Action> panel_actions() {
  constexpr std::string_view panels = "View/Panels";
  constexpr std::string_view layout = "View/Layout";
  const auto fold = [](Side side) { return [side](Desk& desk) { desk.shell.preferences.dock(side).folded ^= true; }; };
  const auto show = [](std::string_view panel) {
    return [panel](Desk& desk) { desk.shell.preferences.reveal(panel); };
  };
  return {
      {panels, "Activity", icon::scroll_text, {}, always, show("Activity"), true},
      {panels, "History", icon::history, {}, always, show("History"), true},
      {panels, "Trash", icon::trash_2, {}, at_present, show("Trash")},
      {panels, "Comments", icon::message_circle, {}, at_present, show("Comments")},
      {panels, "Proposals", icon::lightbulb, {}, at_present, show("Proposals"), true},
      {layout, "Left panel", icon::panel_left, {ctrl | ImGuiKey_1}, always, fold(Side::left)},
      {layout, "Bottom panel", icon::panel_bottom, {ctrl | ImGuiKey_2}, always, fold(Side::bottom)},
      {layout, "Right panel", icon::panel_right, {ctrl | ImGuiKey_3}, always, fold(Side::right)},
      {layout,
       "Reset the panels",
       icon::rotate_ccw,
       {},
       always,
       [](Desk& desk) { desk.shell.preferences.docks = Preferences().docks; }},
      {layout,
       "Larger interface",
       icon::plus,
       {ctrl | ImGuiKey_Equal},
       always,
       [](Desk& desk) { rescale(desk, 0.25F); }},
      {layout,
       "Smaller interface",
       icon::minus,
       {ctrl | ImGuiKey_Minus},
       always,
       [](Desk& desk) { rescale(desk, -0.25F); }},
  };
}

void draw_grid_size(Desk& desk) {
  ImGui::Separator();
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + px(32));
  ImGui::AlignTextToFramePadding();
  ImGui::TextUnformatted("Grid size");
  ImGui::SameLine(0, px(12));
  ImGui::SetNextItemWidth(px(80));
  double size = grid_size(desk);
  if (ImGui::InputDouble("##size", &size, 0, 0, "%g", ImGuiInputTextFlags_AutoSelectAll)) set_grid_size(desk, size);
  name_item("Grid size");
  tooltip("In pixels, where no tilemap gives the grid");
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + px(32));
  ImGui::TextDisabled("Hold Ctrl to drag freely.");
}

void draw_cameras(Desk& desk) {
  constexpr std::size_t most_listed = 12;
  std::vector<const Item*> cameras;
  for (const Item* item : desk.workspace.stage().blanks()) {
    if (item->record->is("camera")) cameras.push_back(item);
  }
  if (cameras.empty()) return;
  std::ranges::sort(cameras, {}, &Item::index);
  ImGui::Separator();
  RecordId& through = desk.aids->pickable.drawn.camera;
  if (menu_item("All render layers", {.glyph = icon::layers, .checked = !through})) through = {};
  for (const Item* camera : cameras | std::views::take(most_listed)) {
    const Record& record = *camera->record;
    const WithId id(record.id.text());
    if (menu_item(fmt::format("What {} sees", record.title()),
                  {.glyph = icon::video, .checked = through == record.id})) {
      through = record.id;
    }
  }
}

}  // namespace

std::vector<Action> view_actions() {
  std::vector<Action> actions = looking_actions();
  actions.append_range(choosing_actions());
  actions.append_range(panel_actions());
  return actions;
}

void view_menu_extras(Desk& desk, std::string_view menu) {
  if (menu == "View/Snapping") draw_grid_size(desk);
  if (menu == "View/Preview") draw_cameras(desk);
}

}  // namespace troupe::editor
