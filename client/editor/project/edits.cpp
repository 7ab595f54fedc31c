#include "client/editor/project/edits.hpp"

#include "client/editor/project/gesture.hpp"
#include "core/base/text.hpp"
#include "core/commands/placement.hpp"
#include "core/commands/step.hpp"
#include "core/render/framing.hpp"
#include "core/schema/drawing_properties.hpp"
#include "core/schema/game_properties.hpp"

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

JsonArray ids_of(const Records& records) {
  JsonArray ids;
  for (const Record* record : records) ids.emplace_back(record->id.text());
  return ids;
}

void report_locked(Workspace& workspace, const Records& locked) {
  if (locked.empty()) return;
  workspace.log.add(Level::warning, fmt::format("{} {} locked, and stayed as before.", subject(locked),
                                                locked.size() == 1 ? "is" : "are"));
}

/// `Selection::top_objects` without those that are locked, of which it tells.
Records unlocked_objects(Workspace& workspace) {
  Records free;
  Records locked;
  for (const Record* record : workspace.selection.top_objects(workspace.model())) {
    (is_locked(*record) ? locked : free).push_back(record);
  }
  report_locked(workspace, locked);
  return free;
}

/// The selected group, else the open scene.
const Record* parent_for_new(Workspace& workspace) {
  const auto& ids = workspace.selection.ids();
  const Item* chosen = ids.size() == 1 ? workspace.stage().find(ids.front()) : nullptr;
  const bool takes = chosen != nullptr && (chosen->record->is("group") || chosen->record->is("clip"));
  return takes && !chosen->locked && chosen->visible ? chosen->record : workspace.scene();
}

JsonObject create_step(const Record& parent, std::string_view kind, const std::string& name, JsonObject values,
                       Vec2 at) {
  values[props::position.key] = to_json(tidy(parent.world().inverse().value_or(Transform{}).point(at)));
  return {{"command", "create"},
          {"kind", kind},
          {"parent", parent.id.text()},
          {"name", name},
          {"values", std::move(values)}};
}

/// Moves the selected objects that are not locked by what `shifts_for` makes of their boxes.
void shift_selection(Workspace& workspace, std::string_view verb,
                     const std::function<std::vector<Vec2>(std::span<const Box>)>& shifts_for) {
  const Stage& stage = workspace.stage();
  Records records;
  std::vector<Box> boxes;
  for (const Item* item : movable_items(stage, workspace.selection)) {
    records.push_back(item->record);
    boxes.push_back(drawn_bounds(stage, *item));
  }
  const std::vector<Vec2> shifts = shifts_for(boxes);
  JsonObject each;
  for (const auto& [record, shift] : std::views::zip(records, shifts)) {
    each[record->id.text()] = JsonObject{{props::position.key, to_json(shifted_position(*record, shift))}};
  }
  if (each.empty()) return report_locked(workspace, workspace.selection.top_objects(workspace.model()));
  workspace.run(
      plan_of({{"command", "set_each"}, {"values", std::move(each)}}, fmt::format("{} {}", verb, subject(records))));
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

std::optional<Vec2> position_for_anchor(Workspace& workspace, const Record& record, const Json& anchor) {
  const Stage& stage = workspace.stage();
  const Item* item = stage.find(record.id);
  if (item == nullptr || record.parent == nullptr) return std::nullopt;
  if (const Item* above = stage.find(record.parent->id); above != nullptr && above->anchored) return std::nullopt;
  const Vec2 screen = screen_of(workspace.model());
  const Box seen = first_camera(stage, {}) != nullptr ? default_area(stage, {}, 0) : Box{{}, screen};
  if (!(seen.size().x * seen.size().y > 0)) return std::nullopt;
  const auto index_of = [](Text name) {
    return static_cast<std::size_t>(std::ranges::find(props::anchors, name) - props::anchors.begin());
  };
  const std::size_t before = index_of(record.get(props::anchor));
  const std::size_t after = index_of(read(&anchor, props::anchor));
  if (before == after) return std::nullopt;
  const double zoom = std::min(screen.x / seen.size().x, screen.y / seen.size().y);
  Vec2 point = record.world().origin;
  point = before != 0 ? point + props::anchor_point(before, screen) : (point - seen.min) * zoom;
  point = {std::clamp(point.x, 0.0, screen.x), std::clamp(point.y, 0.0, screen.y)};
  point = after != 0 ? point - props::anchor_point(after, screen) : seen.min + point / zoom;
  point = record.parent->world().inverse().value_or(Transform{}).point(point);
  return Vec2{std::round(point.x), std::round(point.y)};
}

void add_scene(Workspace& workspace, const RecordId& folder) {
  const Record* parent = workspace.model().find_live(folder);
  if (parent != nullptr && !parent->is(Family::folder)) parent = nullptr;
  FreeNames names(children_of(workspace.model(), parent));
  std::string name = names.take("Scene");
  // Behaviours and agents name a scene whatever folder it is in.
  while (std::ranges::contains(workspace.model().listed(Family::scene), name, &Record::title))
    name = names.take("Scene");
  JsonObject step{{"command", "create"}, {"kind", "scene"}, {"as", "$scene"}, {"name", name}};
  if (parent != nullptr) step["parent"] = folder.text();
  const Vec2 screen = screen_of(workspace.model());
  const JsonObject camera{
      {"command", "create"},
      {"kind", "camera"},
      {"name", "Camera"},
      {"parent", "$scene"},
      {"values", JsonObject{{props::position.key, to_json(screen / 2)}, {props::camera_size.key, to_json(screen)}}}};
  workspace.run(JsonObject{{"label", "Add " + in_quotes(name)}, {"steps", JsonArray{std::move(step), camera}}});
}

JsonObject first_values(std::string_view kind_or_shape) {
  if (kind_or_shape == "text") return {{props::text.key, "Text"}};
  if (kind_or_shape == "polygon")
    return {{props::points.key, Path{{Vec2{0, -32}, Vec2{36, 32}, Vec2{-36, 32}}}.json()}};
  if (kind_or_shape != "line") return {};
  const Path line{{Vec2{-48, 0}, Vec2{48, 0}}};
  return {{props::points.key, line.json()}, {props::stroke_width.key, 4}, {props::stroke.key, "#ffffff"}};
}

void add_object(Workspace& workspace, std::string_view kind, std::string_view name, JsonObject values, Vec2 at) {
  const Record* parent = parent_for_new(workspace);
  if (parent == nullptr) return;
  JsonObject step = create_step(*parent, kind, FreeNames(parent->children).take(name), std::move(values),
                                {std::round(at.x), std::round(at.y)});
  if (kind != "button") return static_cast<void>(workspace.run(plan_of(std::move(step))));
  step["as"] = "$button";
  const JsonObject label{{"command", "create"},
                         {"kind", "text"},
                         {"name", "Label"},
                         {"parent", "$button"},
                         {"values", JsonObject{{props::text.key, name}}}};
  if (workspace.run(JsonObject{{"label", "Add a button"}, {"steps", JsonArray{std::move(step), label}}}))
    workspace.selection.set({workspace.selection.top_objects(workspace.model()).front()->id});
}

void add_path(Workspace& workspace, const Path& path) {
  const Record* parent = parent_for_new(workspace);
  if (parent == nullptr || path.points.size() < path.fewest()) return;
  const Transform inward = parent->world().inverse().value_or(Transform{});
  Path own = path;
  for (Vec2& point : own.points) point = tidy(inward.vector(point - path.points.front()));
  const std::string_view form = path.closed ? "polygon" : "line";
  JsonObject values = first_values(form);
  values[props::shape.key] = form;
  values[props::points.key] = own.json();
  const std::string name = FreeNames(parent->children).take(path.closed ? "Polygon" : "Path");
  workspace.run(plan_of(create_step(*parent, "shape", name, std::move(values), path.points.front())));
}

namespace {

/// The kind of object that a dropped asset makes, and its key that names the asset.
struct Placed {
  std::string_view asset;
  std::string_view object;
  std::string_view key;
};

const Placed* placed_as(const Record& asset) {
  static constexpr Placed table[] = {
      {"texture", "sprite", "texture"},       {"pixelart", "sprite", "texture"},     {"vectorart", "sprite", "texture"},
      {"cameratexture", "sprite", "texture"}, {"particles", "emitter", "particles"}, {"frame", "sprite", "texture"},
      {"animation", "sprite", "texture"},     {"prefab", "instance", "prefab"},      {"font", "text", "font"},
      {"sound", "speaker", "sound"},          {"soundclip", "speaker", "sound"},     {"music", "speaker", "sound"}};
  const auto* found = std::ranges::find(table, asset.kind_name(), &Placed::asset);
  return found != std::end(table) ? found : nullptr;
}

/// A sheet that has animations is placed as the first of them, and not whole.
RecordId first_picture(const Record& asset) {
  const auto animation = std::ranges::find(asset.children, "animation", &Record::kind_name);
  return animation != asset.children.end() ? (*animation)->id : asset.id;
}

}  // namespace

bool placeable(const Record& asset) { return placed_as(asset) != nullptr; }

Json placing_plan(Workspace& workspace, std::span<const RecordId> assets, Vec2 at) {
  const Record* parent = parent_for_new(workspace);
  if (parent == nullptr) return JsonObject{{"steps", JsonArray()}};
  FreeNames names(parent->children);
  JsonArray steps;
  for (const RecordId& id : assets) {
    const Record* asset = workspace.model().find_live(id);
    if (asset == nullptr || !placeable(*asset)) continue;
    const std::string_view kind = placed_as(*asset)->object;
    JsonObject values = first_values(kind);
    const RecordId shown = first_picture(*asset);
    values[placed_as(*asset)->key] = shown.text();
    if (asset->is("music")) values["loop"] = true;
    const double width = picture_of(workspace.model(), shown).size.x;
    if (!steps.empty()) at.x += std::ceil(width / 2);
    steps.emplace_back(
        create_step(*parent, kind, names.take(asset->is("font") ? "Text" : asset->title()), std::move(values), at));
    at.x += std::ceil(width / 2);
  }
  const std::string label = steps.size() > 1 ? "Add " + counted(steps.size(), "object") : "";
  return JsonObject{{"label", label}, {"steps", std::move(steps)}};
}

void add_sprite(Workspace& workspace, const RecordId& asset, Vec2 at) {
  workspace.run(placing_plan(workspace, std::span(&asset, 1), {std::round(at.x), std::round(at.y)}));
}

bool is_locked(const Record& record) {
  for (const Record* above = &record; above != nullptr; above = above->parent) {
    if (above->is(Family::object) && above->get(props::locked)) return true;
  }
  return false;
}

std::vector<RecordId> unlocked_selection(Workspace& workspace) {
  std::vector<RecordId> ids;
  Records locked;
  for (const RecordId& id : workspace.selection.ids()) {
    const Record* record = workspace.model().find_live(id);
    if (record == nullptr || record->is(Family::settings)) continue;
    is_locked(*record) ? locked.push_back(record) : ids.push_back(id);
  }
  report_locked(workspace, locked);
  return ids;
}

Json duplicating_plan(const Model& model, std::span<const RecordId> ids, Vec2 shift) {
  Records records;
  std::map<RecordId, Records> by_parent;
  for (const RecordId& id : ids) {
    const Record* record = model.find_live(id);
    if (record == nullptr || record->parent == nullptr) continue;
    records.push_back(record);
    by_parent[record->parent->id].push_back(record);
  }
  JsonArray steps;
  for (const auto& [parent, siblings] : by_parent) {
    const Vec2 offset = tidy(model.find(parent)->world().inverse().value_or(Transform{}).vector(shift));
    steps.emplace_back(JsonObject{{"command", "duplicate"}, {"ids", ids_of(siblings)}, {"offset", to_json(offset)}});
  }
  return JsonObject{{"label", "Duplicate " + subject(records)}, {"steps", std::move(steps)}};
}

void group_selection(Workspace& workspace) {
  const Records records = unlocked_objects(workspace);
  if (!records.empty()) workspace.run(plan_of({{"command", "group"}, {"ids", ids_of(records)}}));
}

void ungroup_selection(Workspace& workspace) {
  Records groups = unlocked_objects(workspace);
  std::erase_if(groups, [](const Record* record) { return !record->is("group"); });
  if (!groups.empty()) workspace.run(plan_of({{"command", "ungroup"}, {"ids", ids_of(groups)}}));
}

void align_selection(Workspace& workspace, Edge edge) {
  Box fixed;
  for (const RecordId& id : workspace.selection.ids()) {
    const Item* item = workspace.stage().find(id);
    if (item != nullptr && item->locked) fixed.add(drawn_bounds(workspace.stage(), *item));
  }
  shift_selection(workspace, "Align", [&](std::span<const Box> boxes) {
    Box all;
    for (const Box& box : boxes) all.add(box);
    return shifts_to_align(boxes, edge, fixed.empty() ? all : fixed);
  });
}

void distribute_selection(Workspace& workspace, Axis axis) {
  shift_selection(workspace, "Distribute",
                  [&](std::span<const Box> boxes) { return shifts_to_distribute(boxes, axis); });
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
  if (!parent.holds_objects() && !is_object(parent)) return false;
  for (const Record* above = &parent; above != nullptr; above = above->parent) {
    if (is_object(*above) && workspace.selection.contains(above->id)) return false;
  }
  return true;
}

void move_selection(Workspace& workspace, const Record& parent, const Record* before) {
  const Model& model = workspace.model();
  const Records records = unlocked_objects(workspace);
  if (records.empty()) return;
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
  const Records records = unlocked_objects(workspace);
  if (records.empty()) return;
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
