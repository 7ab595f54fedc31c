#include "client/editor/physics/rows.hpp"

#include <fmt/ranges.h>

#include "client/editor/inspector/rows.hpp"
#include "client/editor/kit/forms.hpp"
#include "client/editor/panels/actions.hpp"
#include "client/editor/project/edits.hpp"
#include "core/base/text.hpp"
#include "core/runtime/physics/problems.hpp"
#include "core/schema/physics_properties.hpp"

namespace troupe::editor {
namespace {

using Names = std::set<std::string, std::less<>>;

bool has_layers(const Record& record) { return record.is("collider") || record.is("tilelayer"); }

Names names_in(const Record& record, const Property<Data>& list) {
  Names names;
  if (!record.get(list).is_array()) return names;
  for (const Json& name : record.get(list).get_array()) names.emplace(name.get_string());
  return names;
}

/// A layer exists for as long as something names it.
Names known_layers(const Model& model) {
  Names names{std::string(props::default_layer)};
  for (const Record* top : model.top_level()) {
    walk(*top, [&](const Record& record, std::size_t) {
      if (!has_layers(record)) return true;
      names.emplace(record.get(props::physics_layer));
      for (const auto* list : {&props::physics_mask, &props::ignored_layers}) names.merge(names_in(record, *list));
      return true;
    });
  }
  return names;
}

/// The field that ends a menu of layers. Returns the name once Enter is pressed.
std::optional<std::string> new_layer() {
  std::string& text = kit().menu_text;
  if (ImGui::IsWindowAppearing()) text.clear();
  ImGui::Separator();
  ImGui::SetNextItemWidth(px(180));
  if (!text_field("New layer", text, "New layer", ImGuiInputTextFlags_EnterReturnsTrue) || text.empty())
    return std::nullopt;
  ImGui::CloseCurrentPopup();
  return text;
}

void set_key(Desk& desk, const Record& record, std::string_view key, const Json& value) {
  set_values(desk.workspace, std::array{record.id}, {{key, value}});
}

void draw_layer_row(Desk& desk, const Record& record) {
  const Property<Text>& layer = props::physics_layer;
  const float width = draw_row_name(layer.label, layer.help);
  if (!begin_dropdown(layer.label, record.get(layer), width)) return;
  std::optional<std::string> wanted;
  for (const std::string& name : known_layers(desk.workspace.model())) {
    if (menu_item(name, {.checked = name == record.get(layer)})) wanted = name;
    name_item(name, "layer:");
  }
  if (auto typed = new_layer()) wanted = std::move(typed);
  ImGui::EndPopup();
  if (wanted) set_key(desk, record, layer.key, Json(*wanted));
}

void draw_list_row(Desk& desk, const Record& record, const Property<Data>& list, std::string_view with_none) {
  Names names = names_in(record, list);
  const float width = draw_row_name(list.label, list.help);
  const std::string current = names.empty() ? std::string(with_none) : fmt::format("{}", fmt::join(names, ", "));
  if (!begin_dropdown(list.label, current, width)) return;
  const Names before = names;
  if (menu_item(with_none, {.checked = names.empty()})) names.clear();
  for (const std::string& name : known_layers(desk.workspace.model())) {
    const WithId id("layer");
    if (menu_item(name, {.closes = false, .checked = before.contains(name)}) && names.erase(name) == 0)
      names.insert(name);
    name_item(name, "layer:");
  }
  if (auto typed = new_layer()) names.insert(std::move(*typed));
  ImGui::EndPopup();
  if (names != before) set_key(desk, record, list.key, names.empty() ? Json() : JsonArray(names.begin(), names.end()));
}

/// A row whose menu has those actions of physics that suit the selection.
void draw_offers(Desk& desk, std::string_view prompt) {
  const float width = draw_row_name("Physics", "A body moves it, a collider gives it a shape, and a joint holds it.");
  if (!begin_dropdown("Add physics", prompt, width)) return;
  for (const Action& action : all_actions()) {
    const bool suits = action.title.starts_with("Give") || action.title.ends_with("joint");
    if (action.menu == "Add/Physics" && suits && action.enabled(desk)) action_item(desk, action);
  }
  ImGui::EndPopup();
}

}  // namespace

bool is_physics_row(const Record& record, const Field& field) {
  return has_layers(record) && (field.key == props::physics_layer.key || field.key == props::physics_mask.key ||
                                field.key == props::ignored_layers.key);
}

void draw_physics_rows(Desk& desk, const Record& record) {
  const WithId id("physics");
  ImGui::BeginDisabled(!desk.workspace.editable());
  if (has_layers(record)) {
    draw_layer_row(desk, record);
    draw_list_row(desk, record, props::physics_mask, "Every layer");
    draw_list_row(desk, record, props::ignored_layers, "No layer");
  }
  if (record.is("body")) draw_offers(desk, "Add a collider or joint");
  if ((record.is("sprite") || record.is("shape")) && action_named("Give it a dynamic body").enabled(desk))
    draw_offers(desk, "Add a body or collider");
  ImGui::EndDisabled();
  for (const std::string& problem : physics_problems(desk.workspace.model(), record))
    banner("Physics problem", icon::triangle_alert, fmt::format("It {}.", problem), shade::warning);
}

}  // namespace troupe::editor
