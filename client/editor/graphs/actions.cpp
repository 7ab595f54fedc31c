// What can be asked for about graphs, and how the actions on objects serve nodes too.
#include "client/editor/graphs/behaviours.hpp"
#include "client/editor/graphs/canvas.hpp"
#include "client/editor/graphs/declarations.hpp"
#include "client/editor/graphs/graph_kit.hpp"
#include "client/editor/panels/conditions.hpp"
#include "core/document/drawn_assets.hpp"

namespace troupe::editor {
namespace {

using Test = std::function<bool(Desk&, Canvas&)>;
using Deed = std::function<void(Canvas&)>;

/// That of the tab in front, up to date; else null.
Canvas* front_canvas(Desk& desk) {
  Canvas* canvas = desk.graphs->canvas;
  return canvas != nullptr && canvas->refresh() ? canvas : nullptr;
}

bool looking(Desk&, Canvas&) { return true; }
bool editing(Desk& desk, Canvas&) { return desk.workspace.editable(); }
bool among_nodes(Desk& desk, Canvas& canvas) { return editing(desk, canvas) && !canvas.diagram().is_machine(); }
bool among_states(Desk& desk, Canvas& canvas) { return editing(desk, canvas) && canvas.diagram().is_machine(); }
bool removable(Desk& desk, Canvas& canvas) { return editing(desk, canvas) && canvas.has_choice(); }

Test cards_chosen(std::size_t least) {
  return [least](Desk& desk, Canvas& canvas) {
    const std::vector<RecordId>& ids = desk.workspace.selection.ids();
    return editing(desk, canvas) && ids.size() >= least && canvas.diagram().find(ids.front()).has_value();
  };
}

bool nodes_chosen(Desk& desk, Canvas& canvas) {
  return std::ranges::any_of(desk.workspace.selection.ids(),
                             [&](const RecordId& id) {
                               const auto card = canvas.diagram().find(id);
                               return card && canvas.diagram().cards()[*card].form == Card::Form::node;
                             }) &&
         editing(desk, canvas) && !is_effect(canvas.diagram().holder());
}

Action on_canvas(std::string_view menu, std::string title, std::string_view glyph, std::vector<ImGuiKeyChord> keys,
                 Test test, Deed deed) {
  return {menu,
          std::move(title),
          glyph,
          std::move(keys),
          [test = std::move(test)](Desk& desk) {
            Canvas* canvas = front_canvas(desk);
            return canvas != nullptr && test(desk, *canvas);
          },
          [deed = std::move(deed)](Desk& desk) {
            if (Canvas* canvas = front_canvas(desk)) deed(*canvas);
          }};
}

const Record* only_selected(Desk& desk) {
  const std::vector<RecordId>& ids = desk.workspace.selection.ids();
  return ids.size() == 1 && desk.workspace.editable() ? desk.workspace.model().find_live(ids.front()) : nullptr;
}

Action adding_asset(std::string title, std::string_view glyph, std::string_view kind) {
  return {"Add/Asset", std::move(title), glyph,
          {},          when::editable,   [kind](Desk& desk) { add_graph_asset(desk, kind); }};
}

}  // namespace

std::vector<Action> graph_actions() {
  constexpr std::string_view adding = "Add/To the graph";
  return {
      {.menu = "Add",
       .title = "Add a behaviour…",
       .glyph = icon::zap,
       .enabled = [](Desk& desk) { return only_selected(desk) != nullptr && takes_behaviours(*only_selected(desk)); },
       .run =
           [](Desk& desk) {
             desk.graphs->choosing_behaviour = true;
             desk.shell.preferences.reveal("Inspector");
           },
       .in_context = true},
      on_canvas(adding, "Add a node", icon::square_function, {ImGuiKey_A}, among_nodes, &Canvas::add),
      on_canvas(adding, "Add a state", icon::circle_dot, {ImGuiKey_A}, among_states, &Canvas::add),
      on_canvas(adding, "Add a note", icon::sticky_note, {ImGuiKey_N}, editing, &Canvas::add_note),
      on_canvas("Edit/Graph", "Tidy the drawing", icon::wand_sparkles, {ImGuiMod_Ctrl | ImGuiKey_T}, editing,
                &Canvas::tidy),
      on_canvas("Edit/Graph", "Make a behaviour of the nodes", icon::workflow, {}, nodes_chosen, &Canvas::extract),
      adding_asset("Add graph", icon::workflow, "graph"),
      adding_asset("Add state machine", icon::git_fork, "machine"),
      adding_asset("Add variables", icon::variable, "variables"),
      adding_asset("Add struct", icon::braces, "struct")};
}

void share_with_graphs(std::vector<Action>& actions) {
  const auto share = [&](std::string_view title, Test test, Deed deed) {
    const Action own = on_canvas({}, {}, {}, {}, std::move(test), std::move(deed));
    divert(actions, title, own.enabled, own.run);
  };
  share("Duplicate", cards_chosen(1), &Canvas::duplicate);
  share("Delete", removable, &Canvas::remove);
  share("Select all", looking, &Canvas::select_all);
  share("Rename", cards_chosen(1), &Canvas::rename);
  share("Group", editing, &Canvas::group);
  share("Frame the selection", [](Desk&, Canvas& canvas) { return canvas.has_choice(); }, &Canvas::frame_chosen);
  share("Fit the scene", looking, &Canvas::frame_all);
  constexpr std::pair<std::string_view, Edge> edges[] = {
      {"Align left", Edge::left}, {"Align centres", Edge::center}, {"Align right", Edge::right},
      {"Align tops", Edge::top},  {"Align middles", Edge::middle}, {"Align bottoms", Edge::bottom}};
  for (const auto& [title, edge] : edges) share(title, cards_chosen(2), [edge](Canvas& canvas) { canvas.align(edge); });
  share("Distribute across", cards_chosen(3), [](Canvas& canvas) { canvas.distribute(Axis::x); });
  share("Distribute down", cards_chosen(3), [](Canvas& canvas) { canvas.distribute(Axis::y); });
  const auto listed = [](Desk& desk) {
    const Record* record = only_selected(desk);
    return record != nullptr && is_declared(*record) && record->parent == desk.workspace.front();
  };
  divert(actions, "Rename", listed, [](Desk& desk) {
    desk.graphs->rename(only_selected(desk)->id);
    if (desk.graphs->canvas != nullptr) desk.shell.preferences.reveal("Outliner");
  });
}

std::span<const PointerHelp> graph_pointer_help() {
  static constexpr PointerHelp help[] = {{"Add a node", "Right-click, or double-click"},
                                         {"Lead a wire", "Drag from a port"},
                                         {"Add a node that fits a wire", "Drop the wire on nothing"},
                                         {"Remove a wire", "Alt+click it or its port"},
                                         {"Change a constant", "Click it, or drag a number"},
                                         {"Get or set a variable", "Drag it from the Outliner"},
                                         {"Move off the grid", "Ctrl+drag"},
                                         {"Open a state or a nested graph", "Double-click it"},
                                         {"Pan", "Right or middle drag"}};
  return help;
}

}  // namespace troupe::editor
