#include "client/editor/panels/field_control.hpp"

#include <fmt/ranges.h>
#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include "client/editor/inspector/stops_control.hpp"
#include "client/editor/kit/kind_icon.hpp"
#include "client/editor/kit/widgets.hpp"
#include "client/editor/panels/panels.hpp"
#include "core/base/text.hpp"
#include "core/schema/art_properties.hpp"
#include "core/schema/drawing_properties.hpp"
#include "core/schema/game_properties.hpp"

namespace troupe::editor {
namespace {

using Edit = std::optional<FieldEdit>;

/// Dragging scrubs it, and a click lets one type.
bool number_box(const std::string& name, double& value, const Field& field, bool mixed, float width) {
  const WithId scope(name);
  const ImGuiID id = ImGui::GetID("##number");
  const bool typing = ImGui::TempInputIsActive(id);
  const bool scrubbing = ImGui::GetActiveID() == id && !typing && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 2);
  const char* coarse = field.step >= 0.25 ? "%.0f" : field.step >= 0.1 ? "%.1f" : "%.2f";
  // At rest it is rounded to fit. Typing shows every digit, so that Enter alone changes nothing.
  const char* resting = std::abs(value) < 1     ? "%.3g"
                        : std::abs(value) < 100 ? "%.4g"
                        : std::abs(value) < 1e4 ? "%.5g"
                                                : "%.0f";
  const bool exact = typing || ImGui::GetActiveID() == id || GImGui->NavActivateId == id;
  const char* format = scrubbing ? coarse : exact ? "%.12g" : mixed ? "Mixed" : resting;
  ImGui::SetNextItemWidth(width);
  const bool changed = ImGui::DragScalar("##number", ImGuiDataType_Double, &value, static_cast<float>(field.step),
                                         &field.range.min, &field.range.max, format, ImGuiSliderFlags_AlwaysClamp);
  name_item(name);
  if (ImGui::IsItemHovered() && !typing) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
  return changed && std::isfinite(value);
}

std::optional<std::size_t> pair_boxes(std::string_view name, Vec2& value, const Field& field, std::array<bool, 2> mixed,
                                      float width) {
  const float half = std::floor((width - px(4)) / 2);
  std::optional<std::size_t> part;
  if (number_box(fmt::format("{} X", name), value.x, field, mixed[0], half)) part = 0;
  ImGui::SameLine(0, px(4));
  if (number_box(fmt::format("{} Y", name), value.y, field, mixed[1], width - half - px(4))) part = 1;
  return part;
}

Edit vector_control(const Field& field, const SharedValue& shared, float width) {
  Vec2 value = as_vec2(&shared.value).value_or(Vec2{});
  const auto part = pair_boxes(field.label, value, field, shared.mixed, width);
  return part ? Edit({to_json(value), part}) : std::nullopt;
}

Edit points_control(const Field& field, const SharedValue& shared, float width) {
  std::vector<Vec2> points = read(&shared.value, props::points);
  bool changed = false;
  ImGui::BeginGroup();
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(points.size()));
  std::optional<std::ptrdiff_t> removed;
  while (clipper.Step()) {
    for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
      const WithId id(i);
      const float room = width - ImGui::GetFrameHeight();
      changed |=
          pair_boxes(fmt::format("Point {}", i + 1), points[static_cast<std::size_t>(i)], field, {}, room).has_value();
      ImGui::SameLine(0, 0);
      if (icon_button(icon::minus, "Remove this point")) removed = i;
    }
  }
  if (removed) points.erase(points.begin() + *removed);
  if (button("Add a point", {.glyph = icon::plus, .width = width})) {
    points.push_back(points.empty() ? Vec2{} : points.back() + Vec2{0, 32});
    changed = true;
  }
  ImGui::EndGroup();
  if (!changed && !removed) return std::nullopt;
  JsonArray list;
  for (const Vec2 point : points) list.push_back(to_json(point));
  return FieldEdit{std::move(list)};
}

Edit color_control(const Field& field, const SharedValue& shared, float width) {
  const Color color = read(&shared.value, props::tint);
  ImVec4 channels = ImGui::ColorConvertU32ToFloat4(shade::of(color));
  Edit edit;
  const bool pressed =
      ImGui::ColorButton("swatch", channels, ImGuiColorEditFlags_NoTooltip | ImGuiColorEditFlags_AlphaPreviewHalf);
  name_item(field.label, "swatch:");
  if (begin_menu_below("picker", pressed)) {
    ImGui::SetNextItemWidth(px(230));
    if (ImGui::ColorPicker4("##picker", &channels.x,
                            ImGuiColorEditFlags_AlphaBar | ImGuiColorEditFlags_NoSidePreview |
                                ImGuiColorEditFlags_NoInputs | ImGuiColorEditFlags_NoOptions)) {
      const auto byte = [](float share) { return static_cast<std::uint8_t>(std::lround(share * 255)); };
      edit = {Json(Color{byte(channels.x), byte(channels.y), byte(channels.z), byte(channels.w)}.text())};
    }
    name_item("Colour picker");
    ImGui::EndPopup();
  }
  ImGui::SameLine(0, px(4));
  std::string text = shared.mixed[0] ? "" : color.text();
  ImGui::SetNextItemWidth(width - ImGui::GetFrameHeight() - px(4));
  if (text_field(field.label, text, "Mixed", ImGuiInputTextFlags_AutoSelectAll | ImGuiInputTextFlags_CharsNoBlank)) {
    if (const auto typed = Color::parse(text.starts_with('#') ? text : '#' + text)) edit = {Json(typed->text())};
  }
  return edit;
}

Edit text_control(const Field& field, const SharedValue& shared, float width) {
  std::string text(shared.mixed[0] ? "" : read(&shared.value, props::text));
  bool changed = false;
  if (field.multiline) {
    changed = ImGui::InputTextMultiline("##lines", &text, {width, ImGui::GetFontSize() * 3 + px(12)},
                                        ImGuiInputTextFlags_WordWrap);
    name_item(field.label);
  } else {
    ImGui::SetNextItemWidth(width);
    changed = text_field(field.label, text, shared.mixed[0] ? "Mixed" : "", ImGuiInputTextFlags_AutoSelectAll);
  }
  return changed ? Edit({Json(text)}) : std::nullopt;
}

Edit choice_control(const Field& field, const SharedValue& shared, float width) {
  const Text current = read(&shared.value, props::text);
  if (!begin_dropdown(field.label, shared.mixed[0] ? "Mixed" : capitalized(current), width)) return std::nullopt;
  Edit edit;
  for (const Text choice : field.choices) {
    if (menu_item(capitalized(choice), {choice == current && !shared.mixed[0] ? icon::check : ""}))
      edit = {Json(choice)};
  }
  ImGui::EndPopup();
  return edit;
}

Edit names_control(const Field& field, const SharedValue& shared, float width) {
  std::vector<std::string_view> names;
  for (const Json& name : read(&shared.value, props::sees).get_array()) names.emplace_back(name.get_string());
  std::string text = shared.mixed[0] ? "" : fmt::format("{}", fmt::join(names, ", "));
  ImGui::SetNextItemWidth(width);
  if (!text_field(field.label, text, shared.mixed[0] ? "Mixed" : "Names, with commas",
                  ImGuiInputTextFlags_AutoSelectAll))
    return std::nullopt;
  JsonArray typed;
  for (const auto part : std::views::split(text, ',')) {
    const std::string_view name(part);
    if (const std::size_t first = name.find_first_not_of(' '); first != name.npos) {
      typed.emplace_back(name.substr(first, name.find_last_not_of(' ') + 1 - first));
    }
  }
  return FieldEdit{std::move(typed)};
}

/// As JSON, which counts only while it has the right shape.
Edit data_control(const Field& field, const SharedValue& shared, float width) {
  std::string text = shared.mixed[0] ? "" : to_text(shared.value);
  ImGui::SetNextItemWidth(width);
  const bool changed = text_field(field.label, text, "Mixed");
  if (!ImGui::IsItemActive() && !changed) return std::nullopt;
  auto typed = parse_json(text);
  if (typed && field.accepts(*typed)) return changed ? Edit({std::move(*typed)}) : std::nullopt;
  ImGui::GetWindowDrawList()->AddRect(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), shade::error, px(4));
  tooltip(fmt::format("It must be {}, in JSON.", field.expectation()));
  return std::nullopt;
}

/// A part is known by its asset too.
std::string full_title(const Record& record) {
  const Record* asset = record.is(Family::part) ? record.home() : nullptr;
  return asset != nullptr ? fmt::format("{} › {}", asset->title(), record.title()) : std::string(record.title());
}

/// What a reference may be pointed at: the objects of the tab in front, then the scenes and assets with their parts.
std::vector<const Record*> candidates(Workspace& workspace, const Field& field, std::string_view query) {
  std::vector<const Record*> found;
  const bool follows = field.key == props::follow.key;
  const auto offer = [&](const Record& record) {
    if (record.fits(field) && (query.empty() || lowered(full_title(record)).contains(query))) found.push_back(&record);
  };
  if (field.target.empty() && workspace.scene() != nullptr) {
    walk(*workspace.scene(), [&](const Record& record, std::size_t depth) {
      const bool placed = record.kind != nullptr && !record.kind->bare && !workspace.selection.contains(record.id);
      if (depth > 0 && (placed || !follows)) offer(record);
      return true;
    });
  }
  for (const Record* top : workspace.model().top_level()) {
    if (follows) break;
    walk(*top, [&](const Record& record, std::size_t) {
      if (!record.is(Family::folder)) offer(record);
      return !record.holds_objects();
    });
  }
  std::ranges::stable_partition(found, [&](const Record* record) { return lowered(record->title()) == query; });
  return found;
}

Edit draw_candidates(Desk& desk, const Field& field, const Record* current) {
  constexpr std::size_t most_rows = 12;
  std::string& query = kit().menu_text;
  if (ImGui::IsWindowAppearing()) query.clear();
  keep_keys_here();
  ImGui::SetNextItemWidth(px(240));
  const bool entered = text_field("Find a record", query, "Search", ImGuiInputTextFlags_EnterReturnsTrue);
  const std::vector<const Record*> found = candidates(desk.workspace, field, lowered(query));
  Edit edit;
  if (entered && !found.empty()) edit = {Json(found.front()->id.text())};
  if (menu_item("None")) edit = {Json()};
  const float row = ImGui::GetItemRectSize().y + ImGui::GetStyle().ItemSpacing.y;
  if (ImGui::BeginChild("candidates",
                        {px(240), std::max(1.0F, row * static_cast<float>(std::min(found.size(), most_rows)))}, 0,
                        ImGuiWindowFlags_NoBackground)) {
    ImGuiListClipper clipper;
    for (clipper.Begin(static_cast<int>(found.size())); clipper.Step();) {
      for (const Record* record :
           std::span(found).subspan(clipper.DisplayStart, clipper.DisplayEnd - clipper.DisplayStart)) {
        const WithId scope(record->id.text());
        const bool pictured = record->is(Family::asset) || record->is(Family::part);
        if (menu_item(
                full_title(*record),
                {.glyph = pictured ? "" : kind_icon(*record), .highlighted = record == current, .closes = false})) {
          edit = {Json(record->id.text())};
        }
        if (pictured) paint_thumbnail(desk, *record, ImGui::GetItemRectMin() + px(4, 2), px(23));
      }
    }
  }
  ImGui::EndChild();
  if (edit) ImGui::CloseCurrentPopup();
  return edit;
}

Edit reference_control(Desk& desk, const Field& field, const SharedValue& shared, float width) {
  const Model& model = desk.workspace.model();
  const RecordId id = read(&shared.value, props::texture);
  const Record* current = model.find_live(id);
  const std::string shown = shared.mixed[0]      ? "Mixed"
                            : current != nullptr ? full_title(*current)
                            : id                 ? "Missing"
                                                 : "None";
  if (begin_dropdown(field.label, shown, width)) {
    Edit edit = draw_candidates(desk, field, current);
    ImGui::EndPopup();
    return edit;
  }
  if (current != nullptr && ImGui::IsItemClicked(ImGuiMouseButton_Right)) desk.workspace.go_to(id);
  if (current != nullptr) tooltip(shown, "Right-click goes there");
  const std::vector<RecordId> dragged = dragged_assets();
  const Record* offered = dragged.empty() ? nullptr : model.find_live(dragged.front());
  const bool takes = offered != nullptr && offered->fits(field) && !offered->is(Family::folder);
  return takes && !dropped_assets().empty() ? Edit({Json(offered->id.text())}) : std::nullopt;
}

void derived_value(const SharedValue& shared) {
  const auto pair = as_vec2(&shared.value);
  const std::string text = pair                       ? fmt::format("{} × {}", pair->x, pair->y)
                           : shared.value.is_number() ? fmt::format("{:.4g}", *as_number(&shared.value))
                                                      : std::string(read(&shared.value, props::text));
  label(shared.mixed[0] || shared.mixed[1] ? "Mixed" : text, shade::muted);
}

}  // namespace

std::optional<FieldEdit> field_control(Desk& desk, const Field& field, const SharedValue& shared, float width) {
  if (field.derived) {
    derived_value(shared);
    return std::nullopt;
  }
  switch (field.type) {
    case ValueType::flag: {
      const bool checked = shared.value == true && !shared.mixed[0];
      return checkbox(field.label, checked, shared.mixed[0]) ? Edit({Json(!checked)}) : std::nullopt;
    }
    case ValueType::number: {
      double value = as_number(&shared.value).value_or(0);
      return number_box(std::string(field.label), value, field, shared.mixed[0], width) ? Edit({Json(value)})
                                                                                        : std::nullopt;
    }
    case ValueType::vector:
      return vector_control(field, shared, width);
    case ValueType::color:
      return color_control(field, shared, width);
    case ValueType::choice:
      return choice_control(field, shared, width);
    case ValueType::reference:
      return reference_control(desk, field, shared, width);
    case ValueType::points:
      return points_control(field, shared, width);
    case ValueType::data:
      if (field.shape.accepts == props::is_stops) return stops_control(desk, field, shared, width);
      return field.shape.accepts == props::is_names ? names_control(field, shared, width)
                                                    : data_control(field, shared, width);
    case ValueType::text:
    case ValueType::file:
      return text_control(field, shared, width);
  }
  return std::nullopt;
}

}  // namespace troupe::editor
