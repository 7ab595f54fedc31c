#include "client/editor/panels/actions.hpp"

#include <imgui_internal.h>

#include <cassert>

#include "client/editor/kit/kind_icon.hpp"
#include "client/editor/kit/widgets.hpp"
#include "client/editor/panels/conditions.hpp"
#include "client/editor/project/edits.hpp"
#include "client/editor/view/aids.hpp"
#include "core/base/text.hpp"

namespace troupe::editor {
namespace {

using namespace when;
constexpr ImGuiKeyChord ctrl = ImGuiMod_Ctrl;
constexpr ImGuiKeyChord ctrl_shift = ImGuiMod_Ctrl | ImGuiMod_Shift;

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
      {"Project", "Release…", icon::rocket, {}, always, [](Desk& desk) { desk.release_dialog = true; }, true},
      {"Project",
       "Take a snapshot…",
       icon::camera,
       {ctrl | ImGuiKey_S},
       [](Desk& desk) { return desk.snapshots.can_take(); },
       name_snapshot,
       true},
      {"Project", "Storage…", icon::hard_drive, {}, always, [](Desk& desk) { desk.storage_dialog = true; }, true},
      {"Project", "Project settings", icon::settings, {}, always, [](Desk& desk) { desk.settings_dialog = true; }},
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

std::vector<Action> history_actions() {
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
  };
}

/// Those objects that are of use as they come. An instance comes from dragging its prefab.
std::vector<Action> add_actions() {
  std::vector<Action> actions;
  const auto offer = [&](std::string_view kind, std::string_view word) {
    JsonObject values = first_values(word);
    if (kind == "shape") values[props::shape.key] = word;
    const std::string name = capitalized(word);
    actions.push_back(
        {"Add", fmt::format("Add {}", word), kind_icon(kind == "shape" ? word : kind), {}, can_add, [=](Desk& desk) {
           const Vec2 at = desk.add_at.value_or(clear_spot(desk.workspace));
           add_object(desk.workspace, kind, name, values,
                      chosen(desk, Choice::snap_to_grid) ? grid_of(desk).nearest(at) : at);
         }});
  };
  const auto sketch = [](bool closed) { return [closed](Desk& desk) { begin_sketch(desk, closed); }; };
  offer("group", "group");
  offer("sprite", "sprite");
  offer("shape", "rectangle");
  offer("shape", "ellipse");
  actions.push_back({"Add", "Draw a polygon", icon::pentagon, {ImGuiKey_P}, can_add, sketch(true)});
  actions.push_back({"Add", "Draw a path", icon::waypoints, {ImGuiMod_Shift | ImGuiKey_P}, can_add, sketch(false)});
  offer("text", "text");
  offer("camera", "camera");
  offer("clip", "clip area");
  offer("button", "button");
  return actions;
}

std::vector<Action> late_additions() {
  return {{"Add", "Add a comment", icon::message_circle_plus, {ImGuiKey_C}, can_add, comment_here},
          {"Add", "Add scene", icon::clapperboard, {}, editable, [](Desk& desk) {
             add_scene(desk.workspace, desk.folder);
           }}};
}

/// Those that have keys. A tool's come first, since they are enabled only while it is in use.
std::vector<const Action*> by_claim_on_keys() {
  std::vector<const Action*> actions;
  for (const Action& action : all_actions()) {
    if (!action.keys.empty()) actions.push_back(&action);
  }
  std::ranges::stable_partition(actions, [](const Action* action) {
    return action->menu.starts_with("Tiles") || action->title == "Remove the points";
  });
  return actions;
}

/// Only if it has something to offer.
void submenu(Desk& desk, std::string_view menu, std::string_view glyph = {}) {
  const auto in_it = std::ranges::find_if(
      all_actions(), [&](const Action& action) { return action.menu == menu && action.offered(desk); });
  if (in_it == all_actions().end()) return;
  if (!begin_submenu(menu.substr(menu.rfind('/') + 1), glyph.empty() ? in_it->glyph : glyph)) return;
  action_items(desk, menu);
  ImGui::EndMenu();
}

/// Those of them that are enabled.
void fitting_items(Desk& desk, std::initializer_list<const char*> titles) {
  for (const char* title : titles) {
    if (const Action& action = action_named(title); action.enabled(desk)) action_item(desk, action);
  }
}

}  // namespace

std::string Action::shortcut() const {
  if (keys.empty()) return {};
  const auto key = static_cast<ImGuiKey>(keys[0] & ~ImGuiMod_Mask_);
  const std::map<ImGuiKey, std::string_view> signs{{ImGuiKey_LeftBracket, "["}, {ImGuiKey_RightBracket, "]"},
                                                   {ImGuiKey_Equal, "="},       {ImGuiKey_Minus, "-"},
                                                   {ImGuiKey_Apostrophe, "'"},  {ImGuiKey_Semicolon, ";"}};
  return fmt::format("{}{}{}{}", (keys[0] & ImGuiMod_Ctrl) != 0 ? "Ctrl+" : "",
                     (keys[0] & ImGuiMod_Alt) != 0 ? "Alt+" : "", (keys[0] & ImGuiMod_Shift) != 0 ? "Shift+" : "",
                     signs.contains(key) ? signs.at(key) : ImGui::GetKeyName(key));
}

void divert(std::vector<Action>& actions, std::string_view title, const std::function<bool(Desk&)>& takes,
            const std::function<void(Desk&)>& run) {
  Action& action = *std::ranges::find(actions, title, &Action::title);
  action.enabled = [takes, before = action.enabled](Desk& desk) { return takes(desk) || before(desk); };
  action.run = [takes, run, before = action.run](Desk& desk) { takes(desk) ? run(desk) : before(desk); };
}

std::span<const Action> all_actions() {
  static const std::vector<Action> actions = [] {
    std::vector<Action> all;
    for (const auto group :
         {project_actions, history_actions, arranging_actions, add_actions, tile_actions, play_actions, physics_actions,
          graph_actions, media_actions, art_actions, late_additions, view_actions, prefab_actions, asset_actions}) {
      all.append_range(group());
    }
    share_with_graphs(all);
    share_with_art(all);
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
  static const std::vector<const Action*> claimants = by_claim_on_keys();
  for (const Action* claimant : claimants) {
    const Action& action = *claimant;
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
  MenuLook look{action.glyph, {}, action.enabled(desk)};
  const std::string shortcut = action.shortcut();
  look.hint = shortcut;
  if (action.checked) look.checked = action.checked(desk);
  // Several of the view's choices are often made at once.
  look.closes = !action.checked || !action.menu.starts_with("View");
  if (menu_item(action.title, look)) action.run(desk);
}

void action_items(Desk& desk, std::string_view menu) {
  std::vector<std::string_view> inner;
  for (const Action& action : all_actions()) {
    if (action.menu == menu) action_item(desk, action);
    const bool below =
        action.menu.size() > menu.size() && action.menu.starts_with(menu) && action.menu[menu.size()] == '/';
    if (below && !std::ranges::contains(inner, action.menu)) inner.push_back(action.menu);
  }
  for (const std::string_view name : inner) submenu(desk, name);
  view_menu_extras(desk, menu);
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
  const bool objects = objects_chosen(desk);
  fitting_items(desk, {"Cut", "Copy", "Paste", "Duplicate", "Delete", "Rename"});
  if (!editable(desk)) return fitting_items(desk, {"Frame the selection"});
  ImGui::Separator();
  fitting_items(desk, {groups_chosen(desk) ? "Ungroup" : "Group", "Edit the points"});
  for (const Action& action : all_actions()) {
    if (action.in_context && action.enabled(desk)) action_item(desk, action);
  }
  const char* comment = desk.add_at ? "Add a comment" : "Comment on the selection";
  if (!objects) return fitting_items(desk, {comment});
  if (desk.workspace.selection.ids().size() > 1) submenu(desk, "Edit/Align");
  submenu(desk, "Edit/Order");
  fitting_items(desk, {comment});
  if (!begin_submenu("More", icon::ellipsis)) return;
  fitting_items(desk, {"Frame the selection", "Hide or show", "Lock or unlock", "Paste in place"});
  if (groups_chosen(desk)) fitting_items(desk, {"Group"});
  ImGui::EndMenu();
}

void ground_items(Desk& desk) {
  if (desk.workspace.looking_back()) return restore_items(desk);
  if (editable(desk)) submenu(desk, "Add", icon::plus);
  fitting_items(desk, {"Paste", "Paste in place", "Select all", "Add a comment", "Fit the scene"});
}

}  // namespace troupe::editor
