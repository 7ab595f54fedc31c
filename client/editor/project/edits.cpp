#include "client/editor/project/edits.hpp"

#include "core/base/text.hpp"
#include "core/commands/placement.hpp"
#include "core/commands/step.hpp"

namespace troupe::editor {
namespace {

/// The selected records but the project's settings, which can be neither deleted nor copied.
JsonArray selected_ids(Workspace& workspace) {
  JsonArray ids;
  for (const RecordId& id : workspace.selection.ids()) {
    if (id != settings_id()) ids.emplace_back(id.text());
  }
  return ids;
}

Json move_step(const Record& record, const Record& parent, const Record* before) {
  JsonObject step{{"command", "move"}, {"id", record.id.text()}, {"parent", parent.id.text()}, {"keepInPlace", true}};
  if (before != nullptr) step["before"] = before->id.text();
  return step;
}

const Record* previous_sibling(const Record& record) {
  const auto at = record.parent->children.find(&record);
  return at != record.parent->children.begin() ? *std::prev(at) : nullptr;
}

/// `first` or the nearest sibling in the direction of `step` that is not selected.
template <class Step>
const Record* unselected(const Workspace& workspace, const Record* first, const Step& step) {
  while (first != nullptr && workspace.selection.contains(first->id)) first = step(*first);
  return first;
}

}  // namespace

void set_values(Workspace& workspace, std::span<const RecordId> ids, const JsonObject& values) {
  JsonObject each;
  for (const RecordId& id : ids) each[id.text()] = values;
  workspace.run(plan_of({{"command", "set_each"}, {"values", std::move(each)}}));
}

void add_scene(Workspace& workspace) {
  const std::string name = FreeNames(workspace.model().top_level()).take("Scene");
  workspace.run(plan_of({{"command", "create"}, {"kind", "scene"}, {"name", name}}));
}

JsonObject first_values(std::string_view kind_or_shape) {
  const auto points = [](std::initializer_list<Vec2> corners) {
    JsonArray list;
    for (const Vec2 corner : corners) list.push_back(to_json(corner));
    return list;
  };
  if (kind_or_shape == "text") return {{props::text.key, "Text"}};
  if (kind_or_shape == "polygon") return {{props::points.key, points({{0, -32}, {36, 32}, {-36, 32}})}};
  if (kind_or_shape == "line") {
    return {
        {props::points.key, points({{-48, 0}, {48, 0}})}, {props::stroke_width.key, 4}, {props::stroke.key, "#ffffff"}};
  }
  return {};
}

void add_object(Workspace& workspace, std::string_view kind, std::string_view name, JsonObject values, Vec2 at) {
  const Record* parent = workspace.scene();
  if (parent == nullptr) return;
  if (workspace.selection.ids().size() == 1) {
    const Item* chosen = workspace.stage().find(workspace.selection.ids().front());
    if (chosen != nullptr && chosen->record->is("group") && !chosen->locked && chosen->visible) parent = chosen->record;
  }
  const Vec2 whole{std::round(at.x), std::round(at.y)};
  values[props::position.key] = to_json(tidy(parent->world().inverse().value_or(Transform{}).point(whole)));
  workspace.run(plan_of({{"command", "create"},
                         {"kind", kind},
                         {"parent", parent->id.text()},
                         {"name", FreeNames(parent->children).take(name)},
                         {"values", std::move(values)}}));
}

void add_sprite(Workspace& workspace, const RecordId& texture, Vec2 at) {
  const Record* record = workspace.model().find_live(texture);
  if (record == nullptr) return;
  add_object(workspace, "sprite", std::string(record->title()), {{props::texture.key, texture.text()}}, at);
}

void delete_selection(Workspace& workspace) {
  Records large;
  std::unordered_set<RecordId> ids;
  for (const RecordId& id : workspace.selection.ids()) {
    const Record* record = workspace.model().find(id);
    if (!record->is(Family::scene) && !record->is(Family::asset)) continue;
    large.push_back(record);
    ids.insert(id);
  }
  if (!workspace.run(plan_of({{"command", "delete"}, {"ids", selected_ids(workspace)}})) || large.empty()) return;
  std::size_t users = 0;
  workspace.model().walk_live([&](const Record& record) { users += ids.contains(record.get(props::texture)) ? 1 : 0; });
  const std::string used = users > 0 ? fmt::format(", which leaves {} with no picture", counted(users, "sprite")) : "";
  workspace.log.add(users > 0 ? Level::warning : Level::info,
                    fmt::format("Deleted {}{}. Ctrl+Z takes that back.", subject(large), used));
}

void duplicate_selection(Workspace& workspace) {
  workspace.run(plan_of({{"command", "duplicate"}, {"ids", selected_ids(workspace)}, {"offset", to_json({16, 16})}}));
}

void select_all(Workspace& workspace) {
  if (workspace.scene() == nullptr) return;
  std::vector<RecordId> ids;
  for (const Record* record : workspace.scene()->children) {
    if (!record->get(props::locked)) ids.push_back(record->id);
  }
  workspace.selection.set(std::move(ids));
}

bool can_move_selection(Workspace& workspace, const Record& parent) {
  if (!parent.is(Family::scene) && !is_object(parent)) return false;
  for (const Record* above = &parent; above != nullptr; above = above->parent) {
    if (is_object(*above) && workspace.selection.contains(above->id)) return false;
  }
  return true;
}

void move_selection(Workspace& workspace, const Record& parent, const Record* before) {
  const Model& model = workspace.model();
  const Records records = workspace.selection.top_objects(model);
  before = unselected(workspace, before, [&](const Record& record) { return next_sibling(model, record); });
  JsonArray steps;
  bool reparented = false;
  for (const Record* record : records) {
    steps.push_back(move_step(*record, parent, before));
    reparented = reparented || record->parent != &parent;
  }
  const std::string label = reparented ? fmt::format("Move {} into {}", subject(records), in_quotes(parent.title()))
                                       : "Reorder " + subject(records);
  workspace.run(JsonObject{{"label", label}, {"steps", std::move(steps)}});
}

void restack_selection(Workspace& workspace, Restack where) {
  const Model& model = workspace.model();
  const auto next = [&](const Record& record) { return next_sibling(model, record); };
  const Records records = workspace.selection.top_objects(model);
  JsonArray steps;
  for (const Record* record : records) {
    if (record->parent == nullptr) continue;
    const Record* ahead = unselected(workspace, record, next);
    const Record* behind = unselected(workspace, record, previous_sibling);
    const bool forwards = where == Restack::to_front || where == Restack::forward;
    if ((forwards ? ahead : behind) == nullptr) continue;
    const Record* before = nullptr;
    if (where == Restack::forward) before = next(*ahead);
    if (where == Restack::backward) before = behind;
    if (where == Restack::to_back) before = unselected(workspace, *record->parent->children.begin(), next);
    steps.push_back(move_step(*record, *record->parent, before));
  }
  workspace.run(JsonObject{{"label", "Reorder " + subject(records)}, {"steps", std::move(steps)}});
}

}  // namespace troupe::editor
