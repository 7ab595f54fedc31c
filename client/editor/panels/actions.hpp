// Everything that a person can ask for by name. One table feeds the menus, the palette and the keyboard.
#pragma once

#include "client/editor/kit/theme.hpp"
#include "client/editor/panels/desk.hpp"

namespace troupe::editor {

struct Action {
  /// The menu that lists it.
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

  bool offered(const Desk& desk) const { return desk.workspace.guest() ? !needs_account : !for_guests; }
  /// Such as "Ctrl+K"; empty when it has none.
  std::string shortcut() const;
};

std::span<const Action> all_actions();
const Action& action_named(std::string_view title);

void run_shortcuts(Desk& desk);
void action_item(Desk& desk, const Action& action);
/// The items of one menu.
void action_items(Desk& desk, std::string_view menu);
/// With no `name`, the tooltip is the action's title.
void action_button(Desk& desk, std::string_view title, std::string_view name = {});
/// The items of a context menu for the selection.
void selection_items(Desk& desk);
/// The items that restore from the open snapshot, each naming what it would bring back.
void restore_items(Desk& desk);

}  // namespace troupe::editor
