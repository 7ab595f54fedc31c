#include "client/editor/graphs/controls.hpp"

#include <imgui_internal.h>

#include "client/editor/graphs/offers.hpp"
#include "client/editor/graphs/plans.hpp"
#include "client/editor/kit/kind_icon.hpp"
#include "client/editor/kit/widgets.hpp"
#include "client/editor/panels/field_control.hpp"
#include "client/editor/panels/panels.hpp"
#include "core/base/text.hpp"
#include "core/graphs/shapes.hpp"
#include "core/graphs/value.hpp"
#include "core/schema/graph_properties.hpp"

namespace troupe::editor {
namespace {

using graphs::Port;
using graphs::Sort;
using Edit = std::optional<Json>;
using Listed = GraphKit::Listed;

constexpr std::size_t most_rows = 12;

/// `stored` in the shape of its type, whatever it was.
Json shaped(const Model& model, const graphs::Type& type, const Json& stored) {
  return graphs::stored_json(graphs::value_from(model, type, stored), type);
}

Edit plain_control(Desk& desk, const Port& port, ValueType type, std::string_view name, const Json& value,
                   float width) {
  const Field field{.type = type, .label = name, .step = 0.1};
  auto edit = field_control(desk, field, {shaped(desk.workspace.model(), port.type, value)}, width);
  return edit ? Edit(std::move(edit->value)) : std::nullopt;
}

Edit color_menu(const Json& value) {
  ImVec4 channels = ImGui::ColorConvertU32ToFloat4(shade::of(read(&value, props::tint)));
  ImGui::SetNextItemWidth(px(230));
  const bool changed = ImGui::ColorPicker4("##picker", &channels.x,
                                           ImGuiColorEditFlags_AlphaBar | ImGuiColorEditFlags_NoSidePreview |
                                               ImGuiColorEditFlags_DisplayHex | ImGuiColorEditFlags_NoOptions);
  name_item("Colour picker");
  const auto byte = [](float share) { return static_cast<std::uint8_t>(std::lround(share * 255)); };
  const Color color{byte(channels.x), byte(channels.y), byte(channels.z), byte(channels.w)};
  return changed ? Edit(Json(color.text())) : std::nullopt;
}

Edit list_menu(Desk& desk, const Port& port, const Json& value, const Record* user) {
  JsonArray items = value.is_array() ? value.get_array() : JsonArray();
  const Port element{.key = port.key, .type = port.type.element()};
  bool changed = false;
  std::optional<int> removed;
  ImGuiListClipper clipper;
  for (clipper.Begin(static_cast<int>(items.size())); clipper.Step();) {
    for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
      const WithId id(i);
      Json& item = items[static_cast<std::size_t>(i)];
      paint_text(ImGui::GetCursorScreenPos() + px(4, 5), std::to_string(i), shade::faint);
      ImGui::Dummy({px(28), ImGui::GetFrameHeight()});
      ImGui::SameLine(0, 0);
      if (Edit edit = constant_control(desk, element, fmt::format("Item {}", i), item, px(190), user)) {
        item = std::move(*edit);
        changed = true;
      }
      ImGui::SameLine(0, px(2));
      if (icon_button(icon::minus, "Remove this item")) removed = i;
    }
  }
  if (removed) items.erase(items.begin() + *removed);
  const bool added = button("Add an item", {.glyph = icon::plus, .width = px(220) + ImGui::GetFrameHeight()});
  if (added) items.push_back(shaped(desk.workspace.model(), element.type, nullptr));
  return changed || added || removed ? Edit(std::move(items)) : std::nullopt;
}

Edit struct_menu(Desk& desk, const Port& port, const Json& value, const Record* user) {
  const Record* type = desk.workspace.model().find_live(port.type.structure);
  const std::vector<const Record*> fields =
      type != nullptr ? graphs::parts_of(*type, "field") : std::vector<const Record*>();
  if (fields.empty()) label(type != nullptr ? "This struct has no fields yet." : "Wire a struct in.", shade::muted);
  Edit edit;
  for (const Record* field : fields) {
    const WithId id(field->id.text());
    const Port inner = graphs::port_of(*field);
    const Json* own = member(value, inner.key);
    paint_text(ImGui::GetCursorScreenPos() + px(4, 5), field->title(), shade::muted, px(100));
    ImGui::Dummy({px(108), ImGui::GetFrameHeight()});
    ImGui::SameLine(0, 0);
    const Edit changed =
        constant_control(desk, inner, field->title(), own != nullptr ? *own : inner.initial, px(190), user);
    if (!changed) continue;
    JsonObject whole = value.is_object() ? value.get_object() : JsonObject();
    changed->is_null() ? void(whole.erase(inner.key)) : void(whole[inner.key] = *changed);
    edit = Json(std::move(whole));
  }
  return edit;
}

Edit choice_menu(Desk& desk, const Port& port, const Json& value, const Record* user) {
  const auto options = [&] {
    std::vector<Listed> all;
    if (port.type.sort != Sort::text) {
      all.push_back({port.initial.is_null() ? Json() : Json(""), port.type.sort == Sort::object ? "Self" : "None"});
    }
    for (const Option& option : options_for(desk.workspace.model(), port, user)) all.push_back(listed(option));
    return all;
  };
  return option_menu(desk, options, value, port.names != graphs::Names::nothing);
}

Edit dropped_on_item(Desk& desk, const Port& port) {
  const std::vector<RecordId> dragged = dragged_assets();
  const Record* offered = dragged.empty() ? nullptr : desk.workspace.model().find_live(dragged.front());
  const bool takes = offered != nullptr && can_name(port, *offered) && !dropped_assets().empty();
  return takes ? Edit(Json(offered->id.text())) : std::nullopt;
}

}  // namespace

Listed listed(const Option& option) {
  return {option.value, option.title, printable(option.hint, 20),
          option.record != nullptr ? kind_icon(*option.record) : ""};
}

Edit option_menu(Desk& desk, const std::function<std::vector<Listed>()>& options, const Json& current, bool free) {
  GraphKit& shared = *desk.graphs;
  std::string& query = kit().menu_text;
  if (ImGui::IsWindowAppearing()) {
    shared.listed = options();
    shared.highlighted = 0;
    query.clear();
  }
  keep_keys_here();
  ImGui::SetNextItemWidth(px(260));
  if (text_field("Find an option", query, free ? "Search, or type a name" : "Search")) shared.highlighted = 0;
  const std::string wanted = lowered(query);
  std::vector<std::pair<int, const Listed*>> found;
  for (const Listed& one : shared.listed) {
    if (const auto match = match_of(one.title, wanted))
      found.emplace_back(one.title == query || (!free && lowered(one.title) == wanted) ? -1 : *match, &one);
  }
  const Listed typed{Json(query), "Use " + in_quotes(query), "", icon::pencil};
  // Enter takes a new name as it is typed, even if it is the start of one that is known.
  if (free && !query.empty() && std::ranges::none_of(found, [](const auto& one) { return one.first < 0; }))
    found.emplace_back(-1, &typed);
  std::ranges::stable_sort(found, {}, &std::pair<int, const Listed*>::first);
  if (found.empty()) {
    label(free ? "  Type a name." : "  Nothing matches.", shade::muted);
    return std::nullopt;
  }
  const int step = (ImGui::IsKeyPressed(ImGuiKey_DownArrow) ? 1 : 0) - (ImGui::IsKeyPressed(ImGuiKey_UpArrow) ? 1 : 0);
  shared.highlighted = (shared.highlighted + found.size() + static_cast<std::size_t>(step)) % found.size();
  Edit edit;
  if (ImGui::IsKeyPressed(ImGuiKey_Enter, false) && !ImGui::IsWindowAppearing())
    edit = found[shared.highlighted].second->value;
  const float row = ImGui::GetFrameHeight() + px(1);
  ImGui::BeginChild("options", {px(260), row * static_cast<float>(std::min(found.size(), most_rows))});
  if (step != 0) ImGui::SetScrollY(row * (static_cast<float>(shared.highlighted) - most_rows / 2.F));
  ImGuiListClipper clipper;
  for (clipper.Begin(static_cast<int>(found.size()), row); clipper.Step();) {
    for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
      const WithId id(i);
      const Listed& one = *found[static_cast<std::size_t>(i)].second;
      const MenuLook look{.glyph = one.value == current ? icon::check : one.glyph,
                          .hint = one.hint,
                          .highlighted = std::cmp_equal(i, shared.highlighted),
                          .closes = false};
      if (menu_item(one.title, look)) edit = one.value;
      name_item(one.title, "option:");
    }
  }
  ImGui::EndChild();
  if (edit) ImGui::CloseCurrentPopup();
  return edit;
}

Edit constant_menu(Desk& desk, const Port& port, const Json& value, const Record* user) {
  if (port.type.list) return list_menu(desk, port, value, user);
  if (port.type.sort == Sort::structure) return struct_menu(desk, port, value, user);
  return port.type.sort == Sort::color ? color_menu(value) : choice_menu(desk, port, value, user);
}

Edit constant_control(Desk& desk, const Port& port, std::string_view name, const Json& value, float width,
                      const Record* user) {
  constexpr std::pair<Entry, ValueType> plain[] = {{Entry::flag, ValueType::flag},
                                                   {Entry::number, ValueType::number},
                                                   {Entry::vector, ValueType::vector},
                                                   {Entry::color, ValueType::color},
                                                   {Entry::text, ValueType::text}};
  const Entry entry = entry_for(port);
  for (const auto& [one, type] : plain) {
    if (one == entry) return plain_control(desk, port, type, name, value, width);
  }
  if (entry == Entry::none) {
    ImGui::Dummy({width, ImGui::GetFrameHeight()});
    return std::nullopt;
  }
  if (entry == Entry::anything) {
    std::string text = anything_text(value);
    ImGui::SetNextItemWidth(width);
    const bool changed = text_field(name, text, "A number, text, or x, y", ImGuiInputTextFlags_AutoSelectAll);
    return changed ? Edit(typed_anything(text)) : std::nullopt;
  }
  if (!begin_dropdown(name, constant_text(desk.workspace.model(), port, value), width))
    return dropped_on_item(desk, port);
  Edit edit = constant_menu(desk, port, value, user);
  ImGui::EndPopup();
  return edit;
}

void paint_type(ImVec2 center, const graphs::Type& type) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImU32 color = ImGui::GetColorU32(shade::of(type_color(type)));
  if (type.sort == Sort::flow)
    return list.AddTriangleFilled(center + px(-4, -6), center + px(6, 0), center + px(-4, 6), color);
  if (!type.list) return list.AddCircleFilled(center, px(5), color);
  for (const ImVec2 corner : {px(-5, -5), px(1, -5), px(-5, 1), px(1, 1)})
    list.AddRectFilled(ImFloor(center + corner), ImFloor(center + corner) + px(4, 4), color);
}

void type_items(Desk& desk, const Record& declared) {
  Workspace& workspace = desk.workspace;
  const graphs::Type current = graphs::type_of(declared);
  std::optional<Json> plan;
  const auto item = [&](std::string_view title, std::string_view word, const RecordId& structure) {
    const graphs::Type type = structure ? graphs::types::structure(structure) : graphs::type_named(word);
    if (menu_item(title, {.highlighted = type == current.element()}))
      plan = retyping_plan(declared, word, structure, current.list);
    name_item(title, "type:");
    paint_type(ImGui::GetItemRectMin() + ImVec2(px(16), ImGui::GetFrameHeight() / 2), type);
  };
  for (const Text word : declared.is("port") ? std::span<const Text>(props::port_types) : props::value_types) {
    if (word != "struct" && !std::ranges::contains(props::asset_types, word))
      item(word == "color" ? "Colour" : capitalized(word), word, {});
  }
  for (const Record* asset : workspace.model().listed(Family::asset)) {
    const WithId id(asset->id.text());
    if (asset->is("struct") && asset != declared.parent) item(asset->title(), "struct", asset->id);
  }
  if (begin_submenu("Asset", icon::images)) {
    for (const Text word : props::asset_types) item(capitalized(word), word, {});
    ImGui::EndMenu();
  }
  ImGui::Separator();
  if (menu_item("A list of them",
                {.glyph = icon::list, .enabled = current.sort != Sort::flow, .checked = current.list})) {
    plan = retyping_plan(declared, declared.get(props::value_type), current.structure, !current.list);
  }
  if (plan) workspace.run(*plan);
}

}  // namespace troupe::editor
