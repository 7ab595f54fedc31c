// Everything that a person can ask for by name. One table feeds the menus, the palette and the keyboard.
#pragma once

#include "client/editor/kit/theme.hpp"
#include "client/editor/panels/desk.hpp"

namespace troupe::editor {

struct Action {
  /// The menu that lists it: "Project", "Edit", "Add" or "View", or a submenu such as "Edit/Tiles".
  std::string_view menu;
  std::string title;
  std::string_view glyph;
  /// The first is the one that is shown.
  std::vector<ImGuiKeyChord> keys;
  std::function<bool(Desk&)> enabled;
  std::function<void(Desk&)> run;
  /// A guest is not offered it.
  bool needs_account = false;
  /// Only a guest is offered it.
  bool for_guests = false;
  /// Whether the context menus of the scene view and the outliner list it, which they do only while it is enabled.
  bool in_context = false;
  /// For a switch: whether it is on.
  std::function<bool(Desk&)> checked;

  bool offered(const Desk& desk) const { return desk.workspace.guest() ? !needs_account : !for_guests; }
  /// Such as "Ctrl+K"; empty when it has none.
  std::string shortcut() const;
};

/// Titles are unique. Where two share a key, an enabled one of `tile_actions` comes first.
std::span<const Action> all_actions();
std::vector<Action> tile_actions();
std::vector<Action> asset_actions();
std::vector<Action> prefab_actions();
std::vector<Action> arranging_actions();
std::vector<Action> view_actions();
std::vector<Action> play_actions();
std::vector<Action> physics_actions();
std::vector<Action> graph_actions();
std::vector<Action> media_actions();
std::vector<Action> art_actions();
/// While `takes`, the action of that title does `run` in place of what it did.
void divert(std::vector<Action>& actions, std::string_view title, const std::function<bool(Desk&)>& takes,
            const std::function<void(Desk&)>& run);
/// Makes those that suit shapes and swatches act on them while their art is in front.
void share_with_art(std::vector<Action>& actions);
/// Makes the actions that suit nodes act on those while a graph is in front.
void share_with_graphs(std::vector<Action>& actions);
/// What a submenu of View holds beside its actions.
void view_menu_extras(Desk& desk, std::string_view menu);

/// Something done with the pointer, for the shortcut sheet, which finds keys in the Actions.
struct PointerHelp {
  std::string_view what;
  std::string_view how;
};
std::span<const PointerHelp> tile_pointer_help();
std::span<const PointerHelp> graph_pointer_help();

const Action& action_named(std::string_view title);

void run_shortcuts(Desk& desk);
void action_item(Desk& desk, const Action& action);
/// The items of one menu, with its submenus.
void action_items(Desk& desk, std::string_view menu);
/// With no `name`, the tooltip is the action's title.
void action_button(Desk& desk, std::string_view title, std::string_view name = {});
/// The items of a context menu for the selection, and for a place where there is nothing.
void selection_items(Desk& desk);
void ground_items(Desk& desk);
/// The items that restore from the open snapshot, each naming what it would bring back.
void restore_items(Desk& desk);

}  // namespace troupe::editor
