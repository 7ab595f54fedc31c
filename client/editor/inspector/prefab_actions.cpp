// What the menus offer for prefabs and their instances.
#include "client/editor/panels/actions.hpp"
#include "core/base/text.hpp"
#include "core/commands/step.hpp"
#include "core/document/prefab.hpp"
#include "core/schema/drawing_properties.hpp"

namespace troupe::editor {
namespace {

JsonArray ids_of(const Records& records) {
  JsonArray ids;
  for (const Record* record : records) ids.emplace_back(record->id.text());
  return ids;
}

/// The selected instances whose prefab is there.
Records instances(Desk& desk) {
  const Model& model = desk.workspace.model();
  Records found;
  for (const RecordId& id : desk.workspace.selection.ids()) {
    const Record* record = model.find_live(id);
    if (record != nullptr && record->is("instance") && model.find_live(record->get(props::prefab)) != nullptr)
      found.push_back(record);
  }
  return found;
}

JsonObject resets_of(const Record& instance) {
  JsonObject resets;
  for (const auto& entry : instance.values) {
    if (OverrideKey::parse(entry.key())) resets[entry.key()] = nullptr;
  }
  return resets;
}

bool can_make(Desk& desk) {
  const auto& ids = desk.workspace.selection.ids();
  const Record* first = ids.empty() ? nullptr : desk.workspace.model().find_live(ids.front());
  return desk.workspace.editable() && first != nullptr && first->is(Family::object) && !first->is("tilelayer");
}

bool has_overrides(Desk& desk) {
  return desk.workspace.editable() &&
         std::ranges::any_of(instances(desk), [](const Record* instance) { return !resets_of(*instance).empty(); });
}

void make(Desk& desk) {
  desk.workspace.run(plan_of(
      {{"command", "make_prefab"}, {"ids", ids_of(desk.workspace.selection.top_objects(desk.workspace.model()))}}));
}

void apply_all(Desk& desk) {
  desk.workspace.run(plan_of({{"command", "apply_overrides"}, {"id", instances(desk).front()->id.text()}}));
}

void reset_all(Desk& desk) {
  const Records chosen = instances(desk);
  JsonObject each;
  for (const Record* instance : chosen) each[instance->id.text()] = resets_of(*instance);
  desk.workspace.run(
      plan_of({{"command", "set_each"}, {"values", std::move(each)}}, "Reset the overrides of " + subject(chosen)));
}

}  // namespace

std::vector<Action> prefab_actions() {
  constexpr std::string_view menu = "Edit/Prefab";
  const auto one_instance = [](Desk& desk) {
    return desk.workspace.selection.ids().size() == 1 && !instances(desk).empty();
  };
  return {
      {.menu = menu,
       .title = "Make a prefab",
       .glyph = icon::package_plus,
       .keys = {ImGuiMod_Ctrl | ImGuiMod_Shift | ImGuiKey_M},
       .enabled = can_make,
       .run = make,
       .in_context = true},
      {.menu = menu,
       .title = "Open the prefab",
       .glyph = icon::box,
       .enabled = one_instance,
       .run = [](Desk& desk) { desk.workspace.open(instances(desk).front()->get(props::prefab)); },
       .in_context = true},
      {.menu = menu,
       .title = "Apply all overrides",
       .glyph = icon::arrow_up_to_line,
       .enabled = [=](Desk& desk) { return one_instance(desk) && has_overrides(desk); },
       .run = apply_all,
       .in_context = true},
      {.menu = menu,
       .title = "Reset all overrides",
       .glyph = icon::rotate_ccw,
       .enabled = has_overrides,
       .run = reset_all,
       .in_context = true},
      {.menu = menu,
       .title = "Unpack",
       .glyph = icon::package_open,
       .enabled = [](Desk& desk) { return desk.workspace.editable() && !instances(desk).empty(); },
       .run =
           [](Desk& desk) { desk.workspace.run(plan_of({{"command", "unpack"}, {"ids", ids_of(instances(desk))}})); },
       .in_context = true}};
}

}  // namespace troupe::editor
