#include "client/editor/inspector/stops_control.hpp"

#include "client/editor/kit/widgets.hpp"
#include "core/art/vectors/drawing.hpp"
#include "core/schema/art_properties.hpp"

namespace troupe::editor {
namespace {

void draw_ramp(std::span<const art::Stop> stops, float width) {
  const ImVec2 at = ImGui::GetCursorScreenPos();
  art::Stop last{0, stops.front().color};
  for (std::size_t index = 0; index <= stops.size(); ++index) {
    const art::Stop next = index < stops.size() ? stops[index] : art::Stop{1, last.color};
    ImGui::GetWindowDrawList()->AddRectFilledMultiColor(
        at + im({last.offset * width, px(4)}), at + im({next.offset * width, px(22)}), shade::of(last.color),
        shade::of(next.color), shade::of(next.color), shade::of(last.color));
    last = next;
  }
  ImGui::Dummy({width, ImGui::GetFrameHeight()});
}

}  // namespace

std::optional<FieldEdit> stops_control(Desk& desk, const Field& field, const SharedValue& shared, float width) {
  constexpr std::size_t most_stops = 64;
  std::vector<art::Stop> stops = art::read_stops(read(&shared.value, props::fill_coat.stops));
  const Kind& shape = *find_kind("vectorshape");
  const float button_side = ImGui::GetFrameHeight();
  bool changed = false;
  ImGui::BeginGroup();
  draw_ramp(stops, width - button_side);
  ImGui::SameLine(0, 0);
  if (icon_button(icon::plus, "Add a stop", {.enabled = stops.size() < most_stops})) {
    const art::Stop before = stops[stops.size() - std::min<std::size_t>(2, stops.size())];
    stops.insert(stops.end() - 1, {(before.offset + stops.back().offset) / 2, before.color});
    changed = true;
  }
  for (std::size_t index = 0; index < stops.size(); ++index) {
    const WithId id(static_cast<int>(index));
    const std::string name = fmt::format("{} stop {}", field.section, index + 1);
    const std::string place = name + " offset";
    Field offset = *shape.field(props::art_opacity.key);
    Field color = *shape.field(props::fill_coat.color.key);
    // They keep their order, so that the one being dragged stays under the pointer.
    offset.range = {index > 0 ? stops[index - 1].offset : 0, index + 1 < stops.size() ? stops[index + 1].offset : 1};
    offset.label = place;
    color.label = name;
    if (const auto edit = field_control(desk, color, {Json(stops[index].color.text())}, width))
      stops[index].color = read(&edit->value, props::fill_coat.color), changed = true;
    if (const auto edit = field_control(desk, offset, {Json(stops[index].offset)}, width - button_side))
      stops[index].offset = std::clamp(as_number(&edit->value).value_or(0), 0.0, 1.0), changed = true;
    ImGui::SameLine(0, 0);
    if (icon_button(icon::minus, "Remove this stop", {.enabled = stops.size() > 2}))
      stops.erase(stops.begin() + static_cast<std::ptrdiff_t>(index)), changed = true;
  }
  ImGui::EndGroup();
  return changed ? std::optional(FieldEdit{art::stops_json(stops)}) : std::nullopt;
}

}  // namespace troupe::editor
