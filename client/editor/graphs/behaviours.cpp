#include "client/editor/graphs/behaviours.hpp"

#include "client/editor/graphs/controls.hpp"
#include "client/editor/graphs/plans.hpp"
#include "client/editor/kit/kind_icon.hpp"
#include "client/editor/media/media_kit.hpp"
#include "core/base/text.hpp"
#include "core/commands/library.hpp"
#include "core/library/content.hpp"
#include "core/schema/effect_properties.hpp"
#include "core/schema/graph_properties.hpp"
#include "core/schema/media_properties.hpp"

namespace troupe::editor {
namespace {

JsonObject behaviour_step(const Model& model, const Record& object, std::string_view name, std::string_view graph) {
  return creation(&object, "behaviour", free_name(model, &object, name), {{props::behaviour_graph.key, graph}});
}

bool takes_shader(const Record& record) {
  return record.kind != nullptr && record.kind->field(props::shader.key) != nullptr;
}

/// An instance gives it to each of its sprites.
void give_shader(Workspace& workspace, const Record& shader, const Record& object) {
  JsonObject values;
  if (takes_shader(object)) values[props::shader.key] = shader.id.text();
  if (object.is("instance")) {
    for (const Expansion inside = expand(workspace.model(), object); const InnerObject& inner : inside.objects) {
      if (inner.record.is("sprite")) values[OverrideKey{inner.path, props::shader.key}.text()] = shader.id.text();
    }
  }
  if (values.empty())
    return workspace.log.add(Level::info, "A shader goes on a sprite, a shape, a text, an emitter or a camera.");
  workspace.land(plan_of({{"command", "set"}, {"id", object.id.text()}, {"values", std::move(values)}},
                         fmt::format("Give {} the shader {}", in_quotes(object.title()), in_quotes(shader.title()))));
  workspace.selection.set({object.id});
}

std::string giving(std::string_view behaviour, const Record& object) {
  return fmt::format("Give {} the behaviour {}", in_quotes(object.title()), in_quotes(behaviour));
}

/// What a new asset `$made` starts with.
JsonArray first_parts(std::string_view kind, const Record* object) {
  JsonArray steps;
  if (kind == "machine") {
    JsonObject state = creation(nullptr, "state", "Idle");
    state["parent"] = "$made";
    steps.emplace_back(std::move(state));
  }
  if (kind != "graph") return steps;
  const char* first = object != nullptr && object->is("button") ? "on_button" : "on_start";
  for (const auto& [event, y] : {std::pair{first, 0.0}, std::pair{"on_update", 192.0}}) {
    steps.emplace_back(
        JsonObject{{"command", "add_node"}, {"parent", "$made"}, {"type", event}, {"position", to_json({0, y})}});
  }
  return steps;
}

void add_from_library(Desk& desk, std::string_view name, const Record& object) {
  Workspace& workspace = desk.workspace;
  JsonArray steps;
  steps.emplace_back(JsonObject{{"command", "use_library"}, {"name", name}, {"as", "$graph"}});
  steps.emplace_back(behaviour_step(workspace.model(), object, name, "$graph"));
  const Json plan = plan_with(giving(name, object), std::move(steps));
  for (const std::string& hash : library_files_for(plan)) {
    const auto added = workspace.session.add_file(Bytes(library_file(hash).value_or("")));
    if (!added) return workspace.log.add(Level::error, added.error().message);
  }
  workspace.land(plan);
}

/// Each value is `[what to do, with what]`.
std::vector<GraphKit::Listed> behaviour_options(const Model& model) {
  std::vector<GraphKit::Listed> all{{JsonArray{"new", "graph"}, "New graph", "", icon::plus},
                                    {JsonArray{"new", "machine"}, "New state machine", "", icon::plus}};
  for (const Record* asset : model.listed(Family::asset)) {
    if (is_behaviour_asset(*asset))
      all.push_back({JsonArray{"own", asset->id.text()}, std::string(asset->title()), "", kind_icon(*asset)});
  }
  for (const LibraryItem& item : library_items()) {
    const Record& asset = *item.record;
    if (is_behaviour_asset(asset) && copy_in(model, asset) == nullptr)
      all.push_back({JsonArray{"library", asset.title()}, std::string(asset.title()), "Library", kind_icon(asset)});
  }
  return all;
}

}  // namespace

bool is_behaviour_asset(const Record& asset) { return asset.is("graph") || asset.is("machine"); }

bool takes_behaviours(const Record& record) {
  return record.is("scene") || record.is("prefab") || (record.is(Family::object) && !record.kind->bare);
}

void add_behaviour(Desk& desk, const RecordId& graph, const RecordId& object) {
  Workspace& workspace = desk.workspace;
  const Record* asset = workspace.model().find_live(graph);
  const Record* owner = workspace.model().find_live(object);
  if (asset == nullptr || owner == nullptr) return workspace.log.add(Level::warning, "That has been deleted.");
  if (workspace.land(plan_of(behaviour_step(workspace.model(), *owner, asset->title(), graph.text()),
                             giving(asset->title(), *owner))))
    workspace.selection.set({object});
}

bool can_give(const Record& asset, const Record& object) {
  if (asset.is("shader")) return object.is("instance") || takes_shader(object);
  return (is_behaviour_asset(asset) || asset.is("timeline")) && takes_behaviours(object);
}

void give(Desk& desk, const Record& asset, const Record& object) {
  if (is_behaviour_asset(asset)) return add_behaviour(desk, asset.id, object.id);
  Workspace& workspace = desk.workspace;
  if (asset.is("shader")) return give_shader(workspace, asset, object);
  const std::string name = free_name(workspace.model(), &object, asset.title());
  const RecordId id = object.id;
  if (workspace.land(plan_of(creation(&object, "animator", name, {{props::timeline.key, asset.id.text()}}),
                             fmt::format("Play {} on {}", in_quotes(asset.title()), in_quotes(object.title())))))
    workspace.selection.set({id});
}

void add_graph_asset(Desk& desk, std::string_view kind, const Record* object) {
  Workspace& workspace = desk.workspace;
  const Record* folder = workspace.model().find_live(desk.folder);
  const std::string stem = object != nullptr
                               ? fmt::format("{} {}", object->title(), kind == "graph" ? "behaviour" : "states")
                               : std::string(find_kind(kind)->label);
  const std::string name = free_name(workspace.model(), folder, stem);
  JsonObject asset = creation(folder, kind, name);
  asset["as"] = "$made";
  JsonArray steps = first_parts(kind, object);
  steps.insert(steps.begin(), std::move(asset));
  if (object != nullptr) steps.emplace_back(behaviour_step(workspace.model(), *object, name, "$made"));
  auto planned = workspace.store(
      plan_with(object != nullptr ? giving(name, *object) : "Add " + in_quotes(name), std::move(steps)));
  if (!planned) return;
  workspace.record(planned->change);
  workspace.open(planned->made.front());
}

void behaviour_menu(Desk& desk, const Record& object) {
  const auto chosen = option_menu(desk, [&] { return behaviour_options(desk.workspace.model()); }, nullptr);
  if (!chosen) return;
  const std::string_view what = chosen->at(1).get_string();
  if (chosen->at(0) == "new") return add_graph_asset(desk, what, &object);
  chosen->at(0) == "own" ? add_behaviour(desk, RecordId(what), object.id) : add_from_library(desk, what, object);
}

}  // namespace troupe::editor
