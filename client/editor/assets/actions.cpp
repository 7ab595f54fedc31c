// What can be asked for about tabs, folders, scenes and assets.
#include "client/editor/assets/library.hpp"
#include "client/editor/panels/conditions.hpp"
#include "core/base/text.hpp"
#include "core/commands/placement.hpp"

namespace troupe::editor {
namespace {

constexpr ImGuiKeyChord ctrl = ImGuiMod_Ctrl;
constexpr ImGuiKeyChord ctrl_shift = ImGuiMod_Ctrl | ImGuiMod_Shift;

using when::always;
using when::editable;

bool has_front(Desk& desk) { return desk.workspace.front() != nullptr; }
bool several_tabs(Desk& desk) { return desk.workspace.tabs().size() > 1; }
bool assets_chosen(Desk& desk) { return !chosen_assets(desk.workspace).empty(); }

/// The one selected record, or with none selected that of the tab in front, if it is of this kind.
const Record* meant(Desk& desk, std::string_view kind) {
  const std::vector<RecordId>& ids = desk.workspace.selection.ids();
  const Record* record = ids.empty()       ? desk.workspace.front()
                         : ids.size() == 1 ? desk.workspace.model().find_live(ids.front())
                                           : nullptr;
  return record != nullptr && record->is(kind) ? record : nullptr;
}

void add_folder(Desk& desk) {
  const Model& model = desk.workspace.model();
  const Record* parent = model.find_live(desk.folder);
  JsonObject step{{"command", "create"}, {"kind", "folder"}};
  step["name"] = FreeNames(children_of(model, parent)).take("Folder");
  if (parent != nullptr) step["parent"] = parent->id.text();
  if (desk.workspace.run(plan_of(std::move(step)))) desk.rename = desk.workspace.selection.ids().front();
}

bool can_start(Desk& desk) {
  const Record* scene = meant(desk, "scene");
  const Record* settings = desk.workspace.model().find(settings_id());
  return editable(desk) && scene != nullptr && settings != nullptr && settings->get(props::start_scene) != scene->id;
}

void set_start(Desk& desk) {
  const Record& scene = *meant(desk, "scene");
  const JsonObject values{{props::start_scene.key, scene.id.text()}};
  desk.workspace.run(plan_of({{"command", "set"}, {"id", settings_id().text()}, {"values", values}},
                             fmt::format("Make {} the start scene", in_quotes(scene.title()))));
}

Action in_context(Action action) {
  action.in_context = true;
  return action;
}

}  // namespace

std::vector<Action> asset_actions() {
  const auto step = [](int steps) { return [steps](Desk& desk) { desk.workspace.step_tab(steps); }; };
  const auto show = [](std::string_view panel) {
    return [panel](Desk& desk) { desk.shell.preferences.reveal(panel); };
  };
  return {
      {"View/Tabs",
       "Next tab",
       icon::chevron_right,
       {ctrl | ImGuiKey_Tab, ctrl | ImGuiKey_PageDown},
       several_tabs,
       step(1)},
      {"View/Tabs",
       "Previous tab",
       icon::chevron_left,
       {ctrl_shift | ImGuiKey_Tab, ctrl | ImGuiKey_PageUp},
       several_tabs,
       step(-1)},
      {"View/Tabs",
       "Close the tab",
       icon::x,
       {ctrl | ImGuiKey_W},
       has_front,
       [](Desk& desk) { desk.workspace.close_tab(desk.workspace.front()->id); }},
      {"View/Tabs",
       "Reopen the closed tab",
       icon::rotate_ccw,
       {ctrl_shift | ImGuiKey_T},
       [](Desk& desk) { return static_cast<bool>(desk.workspace.last_closed()); },
       [](Desk& desk) { desk.workspace.open(desk.workspace.last_closed()); }},
      {"View/Panels", "Assets", icon::images, {}, always, show("Assets")},
      {"View/Panels", "Library", icon::library_big, {}, always, show("Library")},
      {"View/Panels", "Problems", icon::triangle_alert, {}, always, show("Problems")},
      {"Add/Asset", "Add folder", icon::folder_plus, {}, editable, add_folder},
      in_context({"Edit/Asset",
                  "Where is this used?",
                  icon::link,
                  {ImGuiMod_Shift | ImGuiKey_F12},
                  assets_chosen,
                  [](Desk& desk) { show_uses(desk, desk.workspace.selection.ids()); }}),
      {"Edit/Asset", "Make it the start scene", icon::flag, {}, can_start, set_start},
      {"Edit/Asset",
       "Replace the image…",
       icon::image_up,
       {},
       [](Desk& desk) { return editable(desk) && meant(desk, "texture") != nullptr; },
       [](Desk& desk) { pick_replacement(desk, meant(desk, "texture")->id); }},
  };
}

}  // namespace troupe::editor
