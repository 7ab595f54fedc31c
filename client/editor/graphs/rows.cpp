#include "client/editor/graphs/rows.hpp"

#include "client/editor/graphs/behaviours.hpp"
#include "client/editor/graphs/canvas.hpp"
#include "client/editor/graphs/controls.hpp"
#include "client/editor/graphs/declarations.hpp"
#include "client/editor/inspector/rows.hpp"
#include "client/editor/kit/kind_icon.hpp"
#include "client/editor/kit/widgets.hpp"
#include "client/editor/panels/panels.hpp"
#include "core/base/text.hpp"
#include "core/document/drawn_assets.hpp"
#include "core/graphs/shapes.hpp"
#include "core/schema/effect_properties.hpp"
#include "core/schema/graph_properties.hpp"

namespace troupe::editor {
namespace {

/// A scene has too many children to search in every frame.
constexpr std::size_t most_searched = 400;

const Record* graph_of(Desk& desk, const Record& behaviour) {
  const Record* graph = desk.workspace.model().find_live(behaviour.get(props::behaviour_graph));
  return graph != nullptr && is_behaviour_asset(*graph) ? graph : nullptr;
}

/// The row of a constant that `owner` keeps under `key`.
void draw_constant(Desk& desk, const Record& owner, const std::string& key, const graphs::Port& port,
                   std::string_view help) {
  const WithId id(key);
  const bool inner = OverrideKey::parse(key).has_value();
  const bool own = owner.values.contains(key);
  const std::string name = capitalized(port.label());
  const float width = draw_row_name(name, help, inner && own);
  const Json& value = shown_value(desk, owner, key);
  const Record* user = owner.is("node") ? owner.parent : &owner;
  if (const auto edit = constant_control(desk, port, name, value.is_null() ? port.initial : value, width, user))
    preview_keys(desk, {{owner.id, {{key, *edit}}}});
  if (!own) return;
  if (inner) return draw_override_menu(desk, owner, key, name);
  align_right(ImGui::GetFrameHeight());
  if (icon_button(icon::rotate_ccw, "Reset to the default", {.color = shade::faint}))
    preview_keys(desk, {{owner.id, {{key, nullptr}}}});
  name_item(name, "reset:");
}

/// `path` is that of the behaviour in the instance `owner`; with none, `owner` is the behaviour.
void draw_exposed(Desk& desk, const Record& owner, const Record& graph, std::string_view path = {}) {
  ImGui::BeginDisabled(!desk.workspace.editable());
  for (const graphs::Port& port : graphs::exposed_ports(graph)) {
    const std::string key = std::string(value_prefix) + port.key;
    const Record* variable = desk.workspace.model().find(RecordId(port.key));
    draw_constant(desk, owner, path.empty() ? key : OverrideKey{path, key}.text(), port, variable->get(props::about));
  }
  ImGui::EndDisabled();
}

/// The running game is then watched on `object`.
void open_graph(Desk& desk, const Record& graph, const RecordId& object) {
  desk.graphs->watched = object;
  desk.workspace.open(graph.id);
}

ListRow draw_heading(const Record& behaviour, const Record* graph, std::string_view title) {
  const ListRow row = list_row("behaviour:", title, ImGui::GetFrameHeight());
  tooltip(graph == nullptr                   ? "It has no graph. Click to choose one."
          : graph->get(props::about).empty() ? "Open its graph"
                                             : graph->get(props::about));
  const bool enabled = behaviour.get(props::behaviour_enabled);
  paint_text(row.at + px(6, 5), graph != nullptr ? kind_icon(*graph) : icon::triangle_alert,
             graph != nullptr ? shade::accent : shade::warning);
  paint_text(row.at + px(30, 5), title, enabled ? shade::text : shade::faint, row.size.x - px(34) - row.size.y);
  return row;
}

/// Those of the particles and the shader that `object` names. The other arguments are as for `draw_exposed`.
void draw_effects(Desk& desk, const Record& object, const Record& owner, std::string_view path = {}) {
  for (const auto& property : {props::particles, props::shader}) {
    const Record* effect = desk.workspace.model().find_live(object.get(property));
    if (effect == nullptr || !is_effect(*effect)) continue;
    const WithId id(property.key);
    if (path.empty()) draw_section(property.label);
    const ListRow row = draw_heading(
        object, effect,
        path.empty() ? std::string(effect->title()) : fmt::format("{} of {}", effect->title(), object.title()));
    draw_exposed(desk, owner, *effect, path);
    if (row.clicked) desk.workspace.open(effect->id);
  }
}

void draw_behaviour(Desk& desk, const Record& behaviour) {
  const WithId id(behaviour.id.text());
  const Record* graph = graph_of(desk, behaviour);
  const std::string_view title = graph != nullptr ? graph->title() : behaviour.title();
  const ListRow row = draw_heading(behaviour, graph, title);
  ImGui::SetCursorScreenPos(row.at + ImVec2(row.size.x - row.size.y, 0));
  const bool removed =
      icon_button(icon::x, "Remove this behaviour", {.color = shade::faint, .enabled = desk.workspace.editable()});
  name_item(title, "remove:");
  if (graph != nullptr) draw_exposed(desk, behaviour, *graph);
  if (removed) {
    delete_asking(desk, {behaviour.id});
  } else if (row.clicked) {
    graph != nullptr ? open_graph(desk, *graph, behaviour.id) : desk.workspace.selection.set({behaviour.id});
  }
}

void draw_behaviours(Desk& desk, const Record& object) {
  std::vector<const Record*> behaviours;
  for (const Record* child : object.children | std::views::reverse | std::views::take(most_searched)) {
    if (child->is("behaviour")) behaviours.push_back(child);
  }
  if (!behaviours.empty()) draw_section("Behaviours");
  for (const Record* behaviour : behaviours | std::views::reverse) draw_behaviour(desk, *behaviour);
  if (!desk.workspace.editable()) return;
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + px(2));
  const bool asked = std::exchange(desk.graphs->choosing_behaviour, false);
  const bool pressed = button("Add a behaviour", {Tone::quiet, icon::plus});
  if (asked) ImGui::SetScrollHereY();
  if (!begin_menu_below("behaviours", pressed || asked)) {
    const std::vector<RecordId> dragged = dragged_assets();
    const Record* offered = dragged.empty() ? nullptr : desk.workspace.model().find_live(dragged.front());
    if (offered != nullptr && is_behaviour_asset(*offered) && !dropped_assets().empty())
      add_behaviour(desk, offered->id, object.id);
    return;
  }
  behaviour_menu(desk, object);
  ImGui::EndPopup();
}

void draw_node(Desk& desk, const Record& record) {
  Canvas* canvas = desk.graphs->canvas;
  const auto card = canvas != nullptr && canvas->refresh() ? canvas->diagram().find(record.id) : std::nullopt;
  if (!card) return;
  // A control that stores its edit has the Diagram laid out anew.
  const graphs::Node node = canvas->diagram().node(*card);
  const std::vector<Pin> pins = canvas->diagram().cards()[*card].inputs;
  draw_section(node.title);
  ImGui::Indent(px(6));
  if (node.kind != nullptr) paragraph(node.kind->help);
  for (const std::string& problem : node.problems) paragraph(problem, shade::error);
  ImGui::Unindent(px(6));
  ImGui::BeginDisabled(!desk.workspace.editable());
  for (const auto& [port, pin] : std::views::zip(node.inputs, pins)) {
    if (port.is_flow()) continue;
    if (!pin.linked) {
      draw_constant(desk, record, std::string(value_prefix) + port.key, port, port.help);
      continue;
    }
    draw_row_name(port.label(), port.help);
    label("From a wire", shade::faint);
  }
  ImGui::EndDisabled();
}

void draw_first_value(Desk& desk, const Record& record) {
  const bool transition = record.is("transition");
  const Record* typed = transition ? desk.workspace.model().find_live(record.get(props::when_variable)) : &record;
  if (typed == nullptr || graphs::type_of(*typed).sort == graphs::Sort::flow) return;
  const std::string_view name = transition ? "Value" : "Starts as";
  ImGui::BeginDisabled(!desk.workspace.editable());
  const float width =
      draw_row_name(name, transition ? "What the variable is compared with." : "What it holds until it is set.");
  first_value_control(desk, record, *typed, name, width);
  ImGui::EndDisabled();
}

}  // namespace

void draw_graph_rows(Desk& desk, const Record& record) {
  const WithId id("graphs");
  if (record.is(Family::object)) draw_effects(desk, record, record);
  if (takes_behaviours(record)) return draw_behaviours(desk, record);
  if (record.is("node")) return draw_node(desk, record);
  if (is_declared(record) || record.is("transition")) return draw_first_value(desk, record);
  if (record.is("state") && desk.graphs->canvas != nullptr && record.parent == desk.workspace.front() &&
      button("Open its nodes", {.glyph = icon::workflow, .width = draw_row_name("", "")})) {
    return desk.graphs->canvas->enter(record.id);
  }
  const Record* graph = record.is("behaviour") ? graph_of(desk, record) : nullptr;
  if (graph == nullptr) return;
  draw_exposed(desk, record, *graph);
  if (button("Open the graph", {.glyph = kind_icon(*graph), .width = draw_row_name("", "")}))
    open_graph(desk, *graph, record.id);
}

void draw_graph_rows(Desk& desk, const Record& instance, const Expansion& inside) {
  for (std::size_t shown = 0; const InnerObject& inner : inside.objects) {
    const Record* graph = inner.record.is("behaviour") ? graph_of(desk, inner.record) : nullptr;
    const WithId id(inner.path);
    draw_effects(desk, inner.record, instance, inner.path);
    if (graph == nullptr) continue;
    if (shown++ == 0) draw_section("Behaviours of the prefab");
    const std::string title = inner.depth > 2 ? fmt::format("{} of {}", graph->title(), inner.record.parent->title())
                                              : std::string(graph->title());
    const ListRow row = draw_heading(inner.record, graph, title);
    draw_exposed(desk, instance, *graph, inner.path);
    if (row.clicked) open_graph(desk, *graph, inner.record.id);
    if (shown == most_searched) return;
  }
}

}  // namespace troupe::editor
