#include "client/editor/panels/actions.hpp"

#include <imgui_internal.h>

#include <cassert>

#include "client/editor/kit/kind_icon.hpp"
#include "client/editor/kit/widgets.hpp"
#include "client/editor/project/edits.hpp"
#include "client/editor/view/marks.hpp"
#include "core/base/text.hpp"

namespace troupe::editor {
namespace {

constexpr ImGuiKeyChord ctrl = ImGuiMod_Ctrl;
constexpr ImGuiKeyChord ctrl_shift = ImGuiMod_Ctrl | ImGuiMod_Shift;

bool always(Desk&) { return true; }
bool editable(Desk& desk) { return desk.workspace.editable(); }
bool at_present(Desk& desk) { return !desk.workspace.looking_back(); }
bool has_scene(Desk& desk) { return desk.workspace.scene() != nullptr; }
bool can_add(Desk& desk) { return editable(desk) && has_scene(desk); }
bool has_selection(Desk& desk) { return !desk.workspace.selection.empty(); }
bool can_change(Desk& desk) { return editable(desk) && has_selection(desk); }
bool objects_chosen(Desk& desk) {
  const Record* first = can_change(desk) ? desk.workspace.model().find(desk.workspace.selection.ids()[0]) : nullptr;
  return first != nullptr && first->is(Family::object);
}

void toggle(Desk& desk, const Property<bool>& flag) {
  const auto& ids = desk.workspace.selection.ids();
  set_values(desk.workspace, ids, {{flag.key, !desk.workspace.model().find(ids[0])->get(flag)}});
}

void zoom_by(Desk& desk, double factor) {
  desk.workspace.follow(0);
  desk.workspace.camera.zoom_about(desk.workspace.camera.area.center(), factor);
}

void rescale(Desk& desk, float step) {
  desk.shell.preferences.scale = std::clamp(desk.shell.preferences.scale + step, 0.75F, 3.F);
}

/// At the point of the context menu, or else at that of the next click.
void comment_here(Desk& desk) {
  desk.review.end_visit();
  if (!desk.add_at) {
    desk.comments.placing = !desk.comments.placing;
    return;
  }
  const auto beneath = pick_at(desk.workspace, desk.workspace.camera.to_window(*desk.add_at));
  desk.comments.begin_at(*desk.add_at, beneath.empty() ? nullptr : beneath.front());
}

void name_snapshot(Desk& desk) {
  desk.shell.preferences.reveal("History");
  desk.naming_snapshot = true;
}

std::vector<Action> project_actions() {
  const auto leave = [](Desk::Leaving how) { return [how](Desk& desk) { desk.leaving = how; }; };
  return {
      {"Project",
       "All projects",
       icon::layout_grid,
       {ctrl | ImGuiKey_O},
       always,
       leave(Desk::Leaving::to_chooser),
       true},
      {"Project",
       "Leave the demo",
       icon::log_out,
       {ctrl | ImGuiKey_O},
       always,
       leave(Desk::Leaving::to_chooser),
       false,
       true},
      {"Project", "Import…", icon::file_up, {ctrl | ImGuiKey_I}, editable, [](Desk& desk) { desk.import = true; }},
      {"Project", "Share…", icon::user_plus, {}, always, [](Desk& desk) { desk.share = true; }, true},
      {"Project", "Agents…", icon::bot, {}, always, [](Desk& desk) { desk.agents_dialog = true; }, true},
      {"Project",
       "Take a snapshot…",
       icon::camera,
       {ctrl | ImGuiKey_S},
       [](Desk& desk) { return desk.snapshots.can_take(); },
       name_snapshot,
       true},
      {"Project", "Storage…", icon::hard_drive, {}, always, [](Desk& desk) { desk.storage_dialog = true; }, true},
      {"Project",
       "Project settings",
       icon::settings,
       {},
       always,
       [](Desk& desk) {
         desk.workspace.selection.set({settings_id()});
         desk.shell.preferences.reveal("Inspector");
       }},
      {"Project",
       "Command palette",
       icon::search,
       {ctrl | ImGuiKey_K},
       always,
       [](Desk& desk) { desk.palette = true; }},
      {"Project",
       "Keyboard and mouse",
       icon::keyboard,
       {ImGuiKey_F1},
       always,
       [](Desk& desk) { desk.shortcuts = true; }},
      {"Project", "Sign out", icon::log_out, {}, always, leave(Desk::Leaving::sign_out), true},
      {"Project", "Quit", icon::x, {ctrl | ImGuiKey_Q}, always, leave(Desk::Leaving::exit)},
  };
}

std::vector<Action> edit_actions() {
  const auto restack = [](Restack where) { return [where](Desk& desk) { restack_selection(desk.workspace, where); }; };
  return {
      {"Edit",
       "Undo",
       icon::undo_2,
       {ctrl | ImGuiKey_Z},
       [](Desk& desk) { return editable(desk) && desk.workspace.history().next_undo() != nullptr; },
       [](Desk& desk) { desk.workspace.undo(); }},
      {"Edit",
       "Redo",
       icon::redo_2,
       {ctrl_shift | ImGuiKey_Z, ctrl | ImGuiKey_Y},
       [](Desk& desk) { return editable(desk) && desk.workspace.history().next_redo() != nullptr; },
       [](Desk& desk) { desk.workspace.redo(); }},
      {"Edit",
       "Select all",
       icon::square_dashed,
       {ctrl | ImGuiKey_A},
       has_scene,
       [](Desk& desk) { select_all(desk.workspace); }},
      {"Edit",
       "Duplicate",
       icon::copy,
       {ctrl | ImGuiKey_D},
       can_change,
       [](Desk& desk) { duplicate_selection(desk.workspace); }},
      {"Edit",
       "Delete",
       icon::trash,
       {ImGuiKey_Delete, ImGuiKey_Backspace},
       can_change,
       [](Desk& desk) { delete_selection(desk.workspace); }},
      {"Edit",
       "Rename",
       icon::pencil,
       {ImGuiKey_F2},
       can_change,
       [](Desk& desk) { desk.rename = desk.workspace.selection.ids().back(); }},
      {"Edit",
       "Hide or show",
       icon::eye_off,
       {ctrl | ImGuiKey_H},
       objects_chosen,
       [](Desk& desk) { toggle(desk, props::visible); }},
      {"Edit",
       "Lock or unlock",
       icon::lock,
       {ctrl | ImGuiKey_L},
       objects_chosen,
       [](Desk& desk) { toggle(desk, props::locked); }},
      {"Edit",
       "Bring to front",
       icon::bring_to_front,
       {ctrl_shift | ImGuiKey_RightBracket},
       objects_chosen,
       restack(Restack::to_front)},
      {"Edit",
       "Bring forward",
       icon::arrow_up,
       {ctrl | ImGuiKey_RightBracket},
       objects_chosen,
       restack(Restack::forward)},
      {"Edit",
       "Send backward",
       icon::arrow_down,
       {ctrl | ImGuiKey_LeftBracket},
       objects_chosen,
       restack(Restack::backward)},
      {"Edit",
       "Send to back",
       icon::send_to_back,
       {ctrl_shift | ImGuiKey_LeftBracket},
       objects_chosen,
       restack(Restack::to_back)},
      {"Edit", "Add a comment", icon::message_circle_plus, {ImGuiKey_C}, can_add, comment_here},
      {"Edit",
       "Comment on the selection",
       icon::message_circle,
       {},
       can_change,
       [](Desk& desk) { desk.comments.begin_on(desk.workspace.selection.ids().back()); }},
  };
}

/// One for each kind of object in the schema, and for each form of shape.
std::vector<Action> add_actions() {
  std::vector<Action> actions;
  const auto offer = [&](std::string_view kind, std::string_view word) {
    JsonObject values = first_values(word);
    if (word != kind) values[props::shape.key] = word;
    const std::string name = capitalized(word);
    actions.push_back({"Add", fmt::format("Add {}", word), kind_icon(word), {}, can_add, [=](Desk& desk) {
                         add_object(desk.workspace, kind, name, values,
                                    desk.add_at.value_or(clear_spot(desk.workspace)));
                       }});
  };
  for (const Kind& kind : all_kinds()) {
    if (kind.name == "shape") {
      for (const Text form : props::shapes) offer(kind.name, form);
    } else if (kind.family == Family::object) {
      offer(kind.name, kind.name);
    }
  }
  actions.push_back(
      {"Add", "Add scene", icon::clapperboard, {}, editable, [](Desk& desk) { add_scene(desk.workspace); }});
  return actions;
}

std::vector<Action> view_actions() {
  const auto fold = [](Side side) { return [side](Desk& desk) { desk.shell.preferences.dock(side).folded ^= true; }; };
  const auto show = [](std::string_view panel) {
    return [panel](Desk& desk) { desk.shell.preferences.reveal(panel); };
  };
  return {
      {"View",
       "Fit the scene",
       icon::expand,
       {ImGuiKey_Home},
       has_scene,
       [](Desk& desk) { desk.workspace.frame_scene(); }},
      {"View",
       "Frame the selection",
       icon::focus,
       {ImGuiKey_F},
       has_selection,
       [](Desk& desk) { desk.workspace.frame(desk.workspace.selection.ids()); }},
      {"View",
       "Zoom in",
       icon::zoom_in,
       {ImGuiKey_Equal, ImGuiKey_KeypadAdd},
       has_scene,
       [](Desk& desk) { zoom_by(desk, 1.5); }},
      {"View",
       "Zoom out",
       icon::zoom_out,
       {ImGuiKey_Minus, ImGuiKey_KeypadSubtract},
       has_scene,
       [](Desk& desk) { zoom_by(desk, 1 / 1.5); }},
      {"View",
       "Zoom to 100%",
       icon::search,
       {ImGuiKey_1},
       has_scene,
       [](Desk& desk) { zoom_by(desk, 1 / desk.workspace.camera.zoom); }},
      {"View",
       "Hide or show comment pins",
       icon::message_circle_off,
       {ImGuiMod_Shift | ImGuiKey_C},
       always,
       [](Desk& desk) { desk.comments.pins_hidden ^= true; }},
      {"View", "Activity", icon::scroll_text, {}, always, show("Activity"), true},
      {"View", "History", icon::history, {}, always, show("History"), true},
      {"View", "Trash", icon::trash_2, {}, at_present, show("Trash")},
      {"View", "Comments", icon::message_circle, {}, at_present, show("Comments")},
      {"View", "Proposals", icon::lightbulb, {}, at_present, show("Proposals"), true},
      {"View", "Left panel", icon::panel_left, {ctrl | ImGuiKey_1}, always, fold(Side::left)},
      {"View", "Bottom panel", icon::panel_bottom, {ctrl | ImGuiKey_2}, always, fold(Side::bottom)},
      {"View", "Right panel", icon::panel_right, {ctrl | ImGuiKey_3}, always, fold(Side::right)},
      {"View",
       "Reset the panels",
       icon::rotate_ccw,
       {},
       always,
       [](Desk& desk) { desk.shell.preferences.docks = Preferences().docks; }},
      {"View",
       "Larger interface",
       icon::plus,
       {ctrl | ImGuiKey_Equal},
       always,
       [](Desk& desk) { rescale(desk, 0.25F); }},
      {"View",
       "Smaller interface",
       icon::minus,
       {ctrl | ImGuiKey_Minus},
       always,
       [](Desk& desk) { rescale(desk, -0.25F); }},
  };
}

}  // namespace

std::string Action::shortcut() const {
  if (keys.empty()) return {};
  const auto key = static_cast<ImGuiKey>(keys[0] & ~ImGuiMod_Mask_);
  const std::map<ImGuiKey, std::string_view> signs{
      {ImGuiKey_LeftBracket, "["}, {ImGuiKey_RightBracket, "]"}, {ImGuiKey_Equal, "="}, {ImGuiKey_Minus, "-"}};
  return fmt::format("{}{}{}", (keys[0] & ImGuiMod_Ctrl) != 0 ? "Ctrl+" : "",
                     (keys[0] & ImGuiMod_Shift) != 0 ? "Shift+" : "",
                     signs.contains(key) ? signs.at(key) : ImGui::GetKeyName(key));
}

std::span<const Action> all_actions() {
  static const std::vector<Action> actions = [] {
    std::vector<Action> all;
    for (const auto& group : {project_actions(), edit_actions(), add_actions(), view_actions()})
      all.append_range(group);
    return all;
  }();
  return actions;
}

const Action& action_named(std::string_view title) {
  const auto found = std::ranges::find(all_actions(), title, &Action::title);
  assert(found != all_actions().end());
  return *found;
}

void run_shortcuts(Desk& desk) {
  if (keys_taken() || !desk.workspace.previews().empty()) return;
  for (const Action& action : all_actions()) {
    const bool repeats = action.title == "Undo" || action.title == "Redo";
    const auto pressed = [&](ImGuiKeyChord chord) {
      return ImGui::IsKeyChordPressed(chord, repeats ? ImGuiInputFlags_Repeat : 0);
    };
    if (std::ranges::any_of(action.keys, pressed) && action.offered(desk) && action.enabled(desk))
      return action.run(desk);
  }
}

void action_item(Desk& desk, const Action& action) {
  if (!action.offered(desk)) return;
  if (menu_item(action.title, {action.glyph, action.shortcut(), action.enabled(desk)})) action.run(desk);
}

void action_items(Desk& desk, std::string_view menu) {
  for (const Action& action : all_actions()) {
    if (action.menu == menu) action_item(desk, action);
  }
}

void action_button(Desk& desk, std::string_view title, std::string_view name) {
  const Action& action = action_named(title);
  if (icon_button(action.glyph, name.empty() ? title : name,
                  {.shortcut = action.shortcut(), .enabled = action.enabled(desk)})) {
    action.run(desk);
  }
  name_item(title);
}

void restore_items(Desk& desk) {
  Workspace& workspace = desk.workspace;
  const auto offer = [&](std::string_view name, std::string_view glyph, const std::string& text, const RecordId& root,
                         bool possible) {
    if (menu_item(text, {.glyph = glyph, .enabled = possible && desk.lookback.can_restore()}))
      desk.lookback.restore(root);
    name_item(name, "restore:");
  };
  const std::vector<RecordId>& ids = workspace.selection.ids();
  const Record* chosen = ids.size() == 1 ? workspace.model().find_live(ids[0]) : nullptr;
  if (chosen == nullptr) {
    offer("selection", icon::square_dashed, "Restore one selected object", {}, false);
  } else if (chosen != workspace.scene()) {
    offer("selection", kind_icon(*chosen), "Restore " + in_quotes(chosen->title()), chosen->id, true);
  }
  if (const Record* scene = workspace.scene()) {
    offer("scene", icon::clapperboard, "Restore the scene " + in_quotes(scene->title()), scene->id, true);
  }
  offer("project", icon::archive_restore, "Restore the whole project", {}, true);
}

void selection_items(Desk& desk) {
  if (desk.workspace.looking_back()) return restore_items(desk);
  for (const char* title : {"Rename", "Duplicate", "Delete"}) action_item(desk, action_named(title));
  action_item(desk, action_named(desk.add_at ? "Add a comment" : "Comment on the selection"));
  if (!objects_chosen(desk)) return;
  ImGui::Separator();
  for (const char* title :
       {"Frame the selection", "Hide or show", "Lock or unlock", "Bring to front", "Send to back"}) {
    action_item(desk, action_named(title));
  }
}

}  // namespace troupe::editor
