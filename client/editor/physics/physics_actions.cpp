// The menu items that add bodies, colliders, joints and materials.
#include "client/editor/panels/conditions.hpp"
#include "client/editor/physics/looks.hpp"
#include "client/editor/project/edits.hpp"
#include "client/editor/view/aids.hpp"
#include "core/commands/placement.hpp"
#include "core/commands/step.hpp"
#include "core/schema/physics_properties.hpp"

namespace troupe::editor {
namespace {

const Record* body_of(const Record* record) {
  while (record != nullptr && !record->is("body")) record = record->parent;
  return record;
}

/// Whether something is selected, and all of it is objects that pass.
bool all_chosen(Desk& desk, bool (*passes)(const Record&)) {
  return when::can_change(desk) && std::ranges::all_of(desk.workspace.selection.ids(), [&](const RecordId& id) {
           const Record* record = desk.workspace.model().find_live(id);
           return record != nullptr && record->is(Family::object) && passes(*record);
         });
}

bool takes_collider(const Record& record) {
  return !record.kind->bare && !record.is("collider") && !record.is("joint") && !record.is("tilelayer");
}
bool takes_body(const Record& record) {
  return (takes_collider(record) || record.is("collider")) && body_of(&record) == nullptr;
}

void run_on_selection(Desk& desk, JsonObject step) {
  JsonArray ids;
  for (const RecordId& id : unlocked_selection(desk.workspace)) ids.emplace_back(id.text());
  if (ids.empty()) return;
  step["ids"] = std::move(ids);
  desk.workspace.run(plan_of(std::move(step)));
}

Action body_action(std::string_view type, std::string_view glyph) {
  return {.menu = "Add/Physics",
          .title = fmt::format("Give it a {} body", type),
          .glyph = glyph,
          .enabled = [](Desk& desk) { return all_chosen(desk, takes_body); },
          .run = [type](Desk& desk) { run_on_selection(desk, {{"command", "add_body"}, {"type", type}}); }};
}

void fit(Desk& desk) { run_on_selection(desk, {{"command", "fit_collider"}}); }

/// The first collider of the one selected object, or of the body that it is in.
const Record* collider_to_edit(Desk& desk) {
  const auto& ids = desk.workspace.selection.ids();
  const Record* only = ids.size() == 1 ? desk.workspace.model().find_live(ids[0]) : nullptr;
  if (only == nullptr || !only->is(Family::object) || !takes_collider(*only) || only->is("group")) return nullptr;
  for (const Record* holder : {only, body_of(only)}) {
    if (holder == nullptr) continue;
    const auto found =
        std::ranges::find_if(holder->children, [](const Record* child) { return child->is("collider"); });
    if (found != holder->children.end()) return *found;
  }
  return nullptr;
}

/// The one or two bodies that the selection is or is in, in the order of selecting; else none.
Records bodies_to_join(Desk& desk) {
  Records bodies;
  if (!when::can_change(desk)) return {};
  for (const RecordId& id : desk.workspace.selection.ids()) {
    const Record* body = body_of(desk.workspace.model().find_live(id));
    if (!std::ranges::contains(bodies, body)) bodies.push_back(body);
    if (body == nullptr || bodies.size() > 2) return {};
  }
  return bodies;
}

void join(Desk& desk, Text type) {
  Records bodies = bodies_to_join(desk);
  if (bodies.empty()) return;
  // The joint stands under the one that moves.
  if (bodies.front()->get(props::body_type) != "dynamic") std::ranges::reverse(bodies);
  JsonObject step{{"command", "join"}, {"id", bodies.front()->id.text()}, {"type", type}};
  if (bodies.size() == 2) step["to"] = bodies.back()->id.text();
  desk.workspace.run(plan_of(std::move(step)));
}

auto placing(std::string_view name, bool sensor) {
  return [=](Desk& desk) {
    add_object(desk.workspace, "collider", name,
               {{props::collider_size.key, to_json({64, 64})}, {props::sensor.key, sensor}},
               desk.add_at.value_or(clear_spot(desk.workspace)));
  };
}

void add_material(Desk& desk) {
  const Model& model = desk.workspace.model();
  const Record* folder = model.find_live(desk.folder);
  JsonObject step{{"command", "create"},
                  {"kind", "physicsmaterial"},
                  {"name", FreeNames(children_of(model, folder)).take("Material")}};
  if (folder != nullptr) step["parent"] = folder->id.text();
  if (desk.workspace.run(plan_of(std::move(step)))) desk.shell.preferences.reveal("Inspector");
}

}  // namespace

std::vector<Action> physics_actions() {
  constexpr std::string_view menu = "Add/Physics";
  const auto colliders_chosen = [](Desk& desk) {
    return all_chosen(desk, [](const Record& record) { return record.is("collider") && !record.parent->is("scene"); });
  };
  std::vector<Action> actions{
      body_action("dynamic", icon::weight),
      body_action("kinematic", icon::move),
      body_action("static", icon::anchor),
      {menu,
       "Give it a collider",
       icon::square_dashed,
       {},
       [](Desk& desk) { return all_chosen(desk, takes_collider); },
       fit},
      {.menu = menu,
       .title = "Edit the collider",
       .glyph = icon::scan,
       .enabled = [](Desk& desk) { return when::editable(desk) && collider_to_edit(desk) != nullptr; },
       .run = [](Desk& desk) { desk.workspace.selection.set({collider_to_edit(desk)->id}); },
       .in_context = true},
      {.menu = menu,
       .title = "Fit to the picture",
       .glyph = icon::shrink,
       .enabled = colliders_chosen,
       .run = fit,
       .in_context = true},
      {menu, "Add invisible wall", icon::brick_wall, {}, when::can_add, placing("Wall", false)},
      {menu, "Add sensor", icon::radar, {}, when::can_add, placing("Sensor", true)},
      {"Add/Asset", "Add physics material", icon::layers_2, {}, when::editable, add_material}};
  for (const Text type : props::joint_types) {
    actions.push_back({.menu = menu,
                       .title = fmt::format("Add {} joint", type),
                       .glyph = joint_glyph(type),
                       .enabled = [](Desk& desk) { return !bodies_to_join(desk).empty(); },
                       .run = [type](Desk& desk) { join(desk, type); }});
  }
  return actions;
}

}  // namespace troupe::editor
