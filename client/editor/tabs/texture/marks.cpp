// What the tools of a texture's tab paint over the image.
#include "client/editor/kit/widgets.hpp"
#include "client/editor/tabs/texture/tools.hpp"
#include "client/editor/view/overlay.hpp"
#include "core/base/text.hpp"

namespace troupe::editor {
namespace {

constexpr ImU32 edge = IM_COL32(0, 0, 0, 150);

/// With a dark edge, so that it shows on art of any colour.
void paint_line(std::span<const ImVec2> points, ImU32 color, bool closed, float width = 1) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImDrawFlags flags = closed ? ImDrawFlags_Closed : ImDrawFlags_None;
  list.AddPolyline(points.data(), static_cast<int>(points.size()), edge, px(width + 2), flags);
  list.AddPolyline(points.data(), static_cast<int>(points.size()), color, px(width), flags);
}

void paint_rectangle(const ImageCanvas& canvas, const Box& box, ImU32 color, float width) {
  std::array<ImVec2, 4> corners;
  std::ranges::transform(box.corners(), corners.begin(), [&](Vec2 corner) { return canvas.to_window(corner); });
  paint_line(corners, color, true, width);
}

}  // namespace

void TextureGestures::paint(const TextureSheet& sheet) const {
  if (tool == TextureTool::grid) return;
  paint_frames(sheet);
  if (tool == TextureTool::outline) paint_outlines(sheet);
  paint_handles(sheet);
  if (!drag_ || !drag_->moved || (drag_->does != Drag::Does::draw && drag_->does != Drag::Does::marquee)) return;
  const Box box = drawn_box(sheet, *drag_);
  ImGui::GetWindowDrawList()->AddRectFilled(canvas_.to_window(box.min), canvas_.to_window(box.max), shade::selected);
  paint_rectangle(canvas_, box, shade::accent, 1);
  if (drag_->does != Drag::Does::draw) return;
  paint_tag(ImGui::GetMousePos() + px(14, 14), fmt::format("{} × {}", box.size().x, box.size().y), shade::raised,
            shade::text);
}

void TextureGestures::paint_frames(const TextureSheet& sheet) const {
  const Box seen = canvas_.camera().seen();
  for (const Record* frame : sheet.frames) {
    const Box area = sheet.area(*frame);
    if (!area.overlaps(seen)) continue;
    const ImVec2 min = canvas_.to_window(area.min);
    const ImVec2 max = canvas_.to_window(area.max);
    if (kit().landmarks) name_area(fmt::format("frame:{}", frame->title()), min, max);
    if (max.x - min.x > px(12)) ImGui::GetWindowDrawList()->AddRect(min + px(1, 1), max, edge);
    ImGui::GetWindowDrawList()->AddRect(min, max + ImVec2(1, 1), IM_COL32(255, 255, 255, 130));
  }
  const auto mark = [&](const RecordId& id, ImU32 color) {
    const Record* record = workspace_.model().find_live(id);
    if (record == nullptr || record->parent != &sheet.texture) return;
    if (record->is("frame") && sheet.area(*record).overlaps(seen))
      paint_rectangle(canvas_, sheet.area(*record), color, 2);
    if (!record->is("animation")) return;
    for (const Picture& picture : sheet.reel(*record).pictures) {
      const PixelArea area = picture.area.value_or(PixelArea{});
      const Vec2 at{1.0 * area.x, 1.0 * area.y};
      paint_rectangle(canvas_, {at, at + Vec2{1.0 * area.width, 1.0 * area.height}}, color, 1);
    }
  };
  for (const Teammate& teammate : workspace_.teammates()) {
    for (const RecordId& id : teammate.presence.selection) mark(id, shade::of(teammate.color));
  }
  for (const RecordId& id : workspace_.selection.ids()) mark(id, shade::accent);
  const Record* named = canvas_.hovered() && !drag_ && !corners_ ? sheet.frame_at(canvas_.pointer()) : nullptr;
  if (named == nullptr) return;
  const Box& view = canvas_.camera().area;
  const Vec2 at = vec(canvas_.to_window(sheet.area(*named).min) - px(0, 28));
  paint_tag(im({std::max(at.x, view.min.x + 2), std::max(at.y, view.min.y + 2)}), named->title(), shade::raised,
            shade::text);
}

void TextureGestures::paint_outlines(const TextureSheet& sheet) const {
  const auto paint_one = [&](const Record& record) {
    if (!sheet.extent(record).overlaps(canvas_.camera().seen())) return;
    std::vector<ImVec2> points;
    const Vec2 origin = sheet.extent(record).min;
    for (const Vec2 corner : sheet.outline(record)) points.push_back(canvas_.to_window(origin + corner));
    const bool current = &record == sheet.subjects.back() && !corners_;
    paint_line(points, shade::with_alpha(shade::good, current ? 255 : 150), true, current ? 2 : 1);
  };
  for (const Record* frame : sheet.frames) paint_one(*frame);
  if (sheet.chosen.empty()) paint_one(sheet.texture);
  if (!corners_) return;
  std::vector<ImVec2> points;
  for (const Vec2 corner : *corners_) points.push_back(canvas_.to_window(corner));
  const std::size_t laid = points.size();
  if (canvas_.hovered()) points.push_back(ImGui::GetMousePos());
  paint_line(points, shade::good, false, 2);
  for (std::size_t i = 0; i < laid; ++i) {
    ImGui::GetWindowDrawList()->AddCircleFilled(points[i], px(i == 0 ? 6 : 4), IM_COL32_WHITE);
  }
}

void TextureGestures::paint_handles(const TextureSheet& sheet) const {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImU32 color = tool == TextureTool::frames    ? shade::accent
                      : tool == TextureTool::outline ? shade::good
                                                     : shade::warning;
  for (const Handle& handle : handles(sheet)) {
    const ImVec2 at = canvas_.to_window((handle.from + handle.to) / 2);
    if (handle.from != handle.to) {
      paint_line(std::array{canvas_.to_window(handle.from), canvas_.to_window(handle.to)}, color, false);
    }
    if (tool == TextureTool::pivot) {
      for (const ImVec2 arm : {px(13, 0), px(0, 13)}) paint_line(std::array{at - arm, at + arm}, color, false);
    }
    if (!workspace_.editable()) continue;
    name_area("handle:" + handle.name, at - px(5, 5), at + px(5, 5));
    const bool picked = picked_ && !handle.inserts && *picked_ == std::pair(sheet.subjects.back()->id, handle.corner);
    const float radius = px(handle.inserts ? 3 : 5);
    list.AddCircleFilled(at, radius + px(1), edge);
    list.AddCircleFilled(at, radius, color);
    if (!handle.inserts && !picked) list.AddCircleFilled(at, radius - px(1.5F), IM_COL32_WHITE);
  }
}

std::optional<Vec2> anchor_buttons(Vec2 current) {
  constexpr std::pair<std::string_view, std::string_view> presets[] = {{"Top left", icon::arrow_up_left},
                                                                       {"Top", icon::arrow_up},
                                                                       {"Top right", icon::arrow_up_right},
                                                                       {"Left", icon::arrow_left},
                                                                       {"Centre", icon::circle_dot},
                                                                       {"Right", icon::arrow_right},
                                                                       {"Bottom left", icon::arrow_down_left},
                                                                       {"Bottom", icon::arrow_down},
                                                                       {"Bottom right", icon::arrow_down_right}};
  std::optional<Vec2> pressed;
  for (std::size_t row = 0; row < 3; ++row) {
    ImGui::SetCursorPosX(std::max(0.F, (ImGui::GetWindowWidth() - 3 * ImGui::GetFrameHeight() - px(8)) / 2));
    for (std::size_t column = 0; column < 3; ++column) {
      if (column > 0) ImGui::SameLine(0, px(4));
      const auto& [title, glyph] = presets[row * 3 + column];
      const Vec2 place = Vec2{static_cast<double>(column), static_cast<double>(row)} / 2;
      if (icon_button(glyph, title, {.color = place == current ? shade::warning : shade::muted})) pressed = place;
    }
  }
  return pressed;
}

}  // namespace troupe::editor
