#include "client/editor/graphs/declarations.hpp"

#include "client/editor/graphs/controls.hpp"
#include "client/editor/graphs/plans.hpp"
#include "client/editor/inspector/rows.hpp"
#include "client/editor/kit/widgets.hpp"
#include "client/editor/media/media_kit.hpp"
#include "client/editor/panels/panels.hpp"
#include "client/editor/project/edits.hpp"
#include "core/base/text.hpp"
#include "core/graphs/shapes.hpp"
#include "core/schema/graph_properties.hpp"

namespace troupe::editor {
namespace {

void order_items(Desk& desk, const Record& declared) {
  std::vector<const Record*> list = graphs::parts_of(*declared.parent, declared.kind->name);
  if (declared.is("port")) {
    std::erase_if(list,
                  [&](const Record* one) { return one->get(props::port_side) != declared.get(props::port_side); });
  }
  const auto here = std::ranges::find(list, &declared);
  const auto put = [&](const Record& moved, const Record& before) {
    desk.workspace.land(plan_of({{"command", "move"}, {"id", moved.id.text()}, {"before", before.id.text()}},
                                "Reorder " + in_quotes(declared.title())));
  };
  if (menu_item("Move up", {.glyph = icon::arrow_up, .enabled = here != list.begin()})) put(declared, *here[-1]);
  if (menu_item("Move down", {.glyph = icon::arrow_down, .enabled = list.end() - here > 1})) put(*here[1], declared);
}

}  // namespace

void declare(Desk& desk, const Json& plan) {
  if (!desk.workspace.run(plan)) return;
  const RecordId declared = desk.workspace.selection.ids().front();
  desk.workspace.selection.set({declared});
  desk.graphs->rename(declared);
}

void add_declared(Desk& desk, const Record& holder, std::string_view kind) {
  declare(desk, plan_of(creation(&holder, kind, free_name(desk.workspace.model(), &holder, kind))));
}

bool draw_renaming(Desk& desk, const Record& record, float width) {
  GraphKit& shared = *desk.graphs;
  if (shared.renaming != record.id) return false;
  if (!shared.typed_name) {
    shared.typed_name = record.get(props::name);
    ImGui::SetKeyboardFocusHere();
  }
  ImGui::SetNextItemWidth(width);
  text_field("New name", *shared.typed_name, "Name", ImGuiInputTextFlags_AutoSelectAll);
  if (!ImGui::IsItemDeactivated()) return true;
  const std::string name = *shared.typed_name;
  shared.rename({});
  if (!name.empty() && name != record.get(props::name) && !ImGui::IsKeyPressed(ImGuiKey_Escape, false)) {
    set_values(desk.workspace, std::span(&record.id, 1),
               {{props::name.key, free_name(desk.workspace.model(), record.parent, name)}});
  }
  return true;
}

void declared_items(Desk& desk, const Record& declared) {
  if (menu_item("Where is this used?", {icon::link})) show_uses(desk, {declared.id});
  if (!desk.workspace.editable()) return;
  if (menu_item("Rename", {icon::pencil, "F2"})) desk.graphs->rename(declared.id);
  if (begin_submenu("Type", icon::shapes)) {
    type_items(desk, declared);
    ImGui::EndMenu();
  }
  if (declared.is("variable") && !declared.parent->is("variables") &&
      menu_item("Exposed on the object", {.glyph = icon::eye, .checked = declared.get(props::exposed)})) {
    set_values(desk.workspace, std::span(&declared.id, 1), {{props::exposed.key, !declared.get(props::exposed)}});
  }
  order_items(desk, declared);
  ImGui::Separator();
  if (menu_item("Delete", {icon::trash, "Delete"})) delete_asking(desk, {declared.id});
}

void first_value_control(Desk& desk, const Record& record, const Record& typed, std::string_view name, float width) {
  graphs::Port port = graphs::port_of(typed);
  const bool test = record.is("transition") && port.type.is(graphs::Sort::flag);
  port.initial = nullptr;
  const Json& value = shown_value(desk, record, value_key);
  if (const auto edit =
          constant_control(desk, port, name, test && value.is_null() ? Json(true) : value, width, record.home()))
    preview_keys(desk, {{record.id, {{value_key, *edit}}}});
}

}  // namespace troupe::editor
