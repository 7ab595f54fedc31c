#include "client/editor/tiles/tile_actions.hpp"

#include "client/editor/kit/widgets.hpp"
#include "client/editor/tiles/tile_edits.hpp"
#include "client/editor/tiles/tiles.hpp"
#include "core/document/drawn_assets.hpp"

namespace troupe::editor {
namespace {

constexpr ImGuiKeyChord ctrl = ImGuiMod_Ctrl;
constexpr ImGuiKeyChord shift = ImGuiMod_Shift;
constexpr std::string_view menu = "Tiles";
constexpr std::string_view tools_menu = "Tiles/Tools";
constexpr std::string_view turn_menu = "Tiles/Flip and rotate";
constexpr std::string_view grid_key = "tileGrid";

bool can_add(Desk& desk) { return desk.workspace.editable() && desk.workspace.scene() != nullptr; }
bool has_layer(Desk& desk) { return can_add(desk) && !desk.tiles->layers().empty(); }
bool has_cells(Desk& desk) { return painting_tiles(desk) && !desk.tiles->selection.empty(); }
/// With the pointer on the map, Delete is meant for cells even if none are selected, and must not take the layer.
bool means_cells(Desk& desk) { return has_cells(desk) || (painting_tiles(desk) && desk.workspace.pointer); }

/// Those that are selected, or else the one whose tab is in front.
std::vector<const Record*> chosen_textures(Desk& desk) {
  std::vector<const Record*> textures;
  for (const RecordId& id : desk.workspace.selection.ids()) {
    const Record* record = desk.workspace.model().find_live(id);
    if (record != nullptr && is_image_asset(*record)) textures.push_back(record);
  }
  const Record* front = desk.workspace.front();
  if (textures.empty() && front != nullptr && is_image_asset(*front)) textures.push_back(front);
  return textures;
}

std::vector<Action> making_actions() {
  return {
      {"Add",
       "Add tilemap",
       icon::grid_3x3,
       {},
       can_add,
       [](Desk& desk) {
         add_tilemap(desk.workspace, *desk.tiles, desk.add_at.value_or(Vec2{}));
         desk.shell.preferences.reveal("Palette");
       }},
      {"Add",
       "Add tile layer",
       icon::layers,
       {},
       can_add,
       [](Desk& desk) {
         add_tile_layer(desk.workspace, *desk.tiles);
         desk.shell.preferences.reveal("Palette");
       }},
      {"Add/Asset",
       "Make a tileset",
       icon::grid_2x2,
       {},
       [](Desk& desk) { return desk.workspace.editable() && !chosen_textures(desk).empty(); },
       [](Desk& desk) { make_tileset(desk.workspace, *desk.tiles, chosen_textures(desk)); }},
      {"Add/Asset",
       "Add tile collection",
       icon::images,
       {},
       [](Desk& desk) { return desk.workspace.editable(); },
       [](Desk& desk) { make_tileset(desk.workspace, *desk.tiles, {}); }},
  };
}

/// With a key that means nothing else, a tool can also start the painting.
Action tool_action(std::string title, std::string_view glyph, ImGuiKeyChord key, TileTool tool,
                   std::optional<bool> terrain = {}) {
  const bool starts = tool == TileTool::brush;
  const auto run = [=](Desk& desk) {
    if (!painting_tiles(desk)) desk.shell.preferences.reveal("Palette");
    desk.tiles->resume();
    desk.tiles->use(tool);
    if (terrain) desk.tiles->use_terrain(*terrain);
  };
  Action action{starts ? menu : tools_menu, std::move(title), glyph, {key}, starts ? has_layer : painting_tiles, run};
  action.checked = [=](Desk& desk) {
    const bool with_terrain = static_cast<bool>(desk.tiles->terrain());
    return painting_tiles(desk) && desk.tiles->tool() == tool && terrain.value_or(with_terrain) == with_terrain;
  };
  return action;
}

std::vector<Action> tool_actions() {
  std::vector<Action> actions{
      {menu,
       "Select objects",
       icon::mouse_pointer_2,
       {ImGuiKey_V},
       painting_tiles,
       [](Desk& desk) { desk.tiles->rest(); }},
      tool_action("Brush", icon::paintbrush, ImGuiKey_B, TileTool::brush, false),
      tool_action("Terrain brush", icon::mountain, ImGuiKey_T, TileTool::brush, true),
      tool_action("Eraser", icon::eraser, ImGuiKey_E, TileTool::eraser),
      tool_action("Line of tiles", icon::slash, ImGuiKey_L, TileTool::line),
      tool_action("Rectangle of tiles", icon::square, ImGuiKey_P, TileTool::rectangle),
      tool_action("Fill with tiles", icon::paint_bucket, ImGuiKey_F, TileTool::fill),
      tool_action("Pick tiles", icon::pipette, ImGuiKey_I, TileTool::pick),
      tool_action("Select tiles", icon::square_dashed, ImGuiKey_R, TileTool::select),
      tool_action("Magic wand", icon::wand, ImGuiKey_W, TileTool::wand),
      {menu,
       "Random tiles",
       icon::dices,
       {ImGuiKey_D},
       painting_tiles,
       [](Desk& desk) { desk.tiles->set_random(!desk.tiles->random()); }},
  };
  actions.back().checked = [](Desk& desk) { return desk.tiles->random(); };
  return actions;
}

void copy_tiles(Desk& desk) { ImGui::SetClipboardText(desk.tiles->copied().c_str()); }

void paste_tiles(Desk& desk) {
  const char* text = ImGui::GetClipboardText();
  if (text != nullptr && desk.tiles->paste(text)) return;
  action_named("Paste").run(desk);
}

std::vector<Action> cell_actions() {
  const auto turn = [](Turn how) { return [how](Desk& desk) { desk.tiles->turn(how); }; };
  // The icons for flips are named after the mirror, which lies across the way that the tiles go.
  std::vector<Action> actions{
      {turn_menu, "Flip tiles horizontally", icon::flip_vertical_2, {ImGuiKey_X}, painting_tiles, turn(Turn::flip_x)},
      {turn_menu, "Flip tiles vertically", icon::flip_horizontal_2, {ImGuiKey_Y}, painting_tiles, turn(Turn::flip_y)},
      {turn_menu, "Rotate tiles right", icon::rotate_cw, {ImGuiKey_Z}, painting_tiles, turn(Turn::clockwise)},
      {turn_menu,
       "Rotate tiles left",
       icon::rotate_ccw,
       {shift | ImGuiKey_Z},
       painting_tiles,
       turn(Turn::anticlockwise)},
      {menu,
       "Select all tiles",
       icon::square_dashed,
       {ctrl | ImGuiKey_A},
       painting_tiles,
       [](Desk& desk) { desk.tiles->select_all(); }},
      {menu,
       "Cut tiles",
       icon::scissors,
       {ctrl | ImGuiKey_X},
       means_cells,
       [](Desk& desk) {
         if (has_cells(desk)) copy_tiles(desk);
         desk.tiles->erase_selection("Cut tiles from");
       }},
      {menu, "Copy tiles", icon::copy, {ctrl | ImGuiKey_C}, has_cells, copy_tiles},
      {menu, "Paste tiles", icon::clipboard_paste, {ctrl | ImGuiKey_V}, painting_tiles, paste_tiles},
      {menu,
       "Delete tiles",
       icon::trash,
       {ImGuiKey_Delete, ImGuiKey_Backspace},
       means_cells,
       [](Desk& desk) { desk.tiles->erase_selection("Delete tiles from"); }},
      {menu,
       "Palette",
       icon::palette,
       {},
       [](Desk&) { return true; },
       [](Desk& desk) { desk.shell.preferences.reveal("Palette"); }},
      {menu,
       "Tile grid",
       icon::grid_3x3,
       {},
       painting_tiles,
       [](Desk& desk) {
         const bool shown = tile_grid_shown(desk);
         desk.shell.preferences.view[grid_key] = !shown;
       }},
  };
  actions.back().checked = tile_grid_shown;
  return actions;
}

}  // namespace

bool painting_tiles(Desk& desk) { return desk.tiles->painting(); }

bool tile_grid_shown(const Desk& desk) {
  const Json* shown = desk.shell.preferences.view.if_contains(grid_key);
  return shown == nullptr || *shown != false;
}

void drop_tileset(Desk& desk, const RecordId& tileset, Vec2 at) {
  desk.tiles->take_source(tileset);
  add_tilemap(desk.workspace, *desk.tiles, at);
  desk.shell.preferences.reveal("Palette");
}

std::vector<Action> tile_actions() {
  std::vector<Action> actions = making_actions();
  actions.append_range(tool_actions());
  actions.append_range(cell_actions());
  return actions;
}

std::span<const PointerHelp> tile_pointer_help() {
  static constexpr std::array<PointerHelp, 9> help{{
      {"Paint a tile layer", "Select it, or double-click it"},
      {"Take a stamp from the map", "Right-click or right drag"},
      {"Paint a line from the last cell", "Shift+click"},
      {"Erase a rectangle", "Shift+drag the eraser"},
      {"Keep a line straight, a rectangle square", "Shift"},
      {"Add cells to the selection, or take some", "Shift+drag, Ctrl+drag"},
      {"Move selected cells, or a copy", "Drag, Alt+drag"},
      {"Place a tile as a sprite", "Alt+drag it from the Palette"},
      {"Stop painting", "Esc"},
  }};
  return help;
}

void switch_button(Desk& desk, std::string_view title, std::string_view help) {
  const Action& action = action_named(title);
  const bool on = action.checked && action.checked(desk);
  if (on) {
    const ImVec2 at = ImGui::GetCursorScreenPos();
    ImGui::GetWindowDrawList()->AddRectFilled(at, at + ImVec2(ImGui::GetFrameHeight(), ImGui::GetFrameHeight()),
                                              shade::primary, ImGui::GetStyle().FrameRounding);
  }
  const std::string name = help.empty() ? std::string(title) : fmt::format("{}: {}", title, help);
  const bool pressed =
      icon_button(action.glyph, name, {action.shortcut(), on ? IM_COL32_WHITE : shade::muted, action.enabled(desk)});
  name_item(title);
  if (on) name_item(title, "on:");
  if (pressed) action.run(desk);
}

}  // namespace troupe::editor
