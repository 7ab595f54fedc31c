#include <imgui_internal.h>

#include "client/editor/kit/widgets.hpp"
#include "core/base/text.hpp"

namespace troupe::editor {

void name_area(std::string_view name, ImVec2 min, ImVec2 max) {
  if (kit().landmarks) (*kit().landmarks)[std::string(name)] = {vec(min), vec(max)};
}

void name_item(std::string_view name, std::string_view prefix) {
  if (!kit().landmarks || !ImGui::IsItemVisible()) return;
  name_area(std::string(prefix).append(name), ImGui::GetItemRectMin(), ImGui::GetItemRectMax());
}

std::string capitalized(std::string_view word) {
  std::string text(word);
  if (!text.empty()) text[0] = ImToUpper(text[0]);
  std::ranges::replace(text, '_', ' ');
  return text;
}

float text_width(std::string_view text) { return text.empty() ? 0 : ImGui::CalcTextSize(text.begin(), text.end()).x; }

void paint_text(ImVec2 top_left, std::string_view text, ImU32 color, float max_width) {
  std::string line = printable(text, 300);
  if (max_width != FLT_MAX && text_width(line) > max_width) {
    const char* cut = nullptr;
    ImGui::GetFont()->CalcTextSizeA(ImGui::GetFontSize(), std::max(1.F, max_width - text_width("…")), 0, line.c_str(),
                                    nullptr, &cut);
    line.resize(static_cast<std::size_t>(cut - line.c_str()));
    line += "…";
  }
  ImGui::GetWindowDrawList()->AddText(ImFloor(top_left), ImGui::GetColorU32(color), line.c_str());
}

void paint_centered(ImVec2 center, std::string_view text, ImU32 color) {
  paint_text(center - ImVec2(text_width(text), ImGui::GetFontSize()) / 2 + ImVec2(0.5F, 0.5F), text, color);
}

void paint_avatar(ImVec2 center, float radius, std::string_view name, ImU32 color) {
  ImGui::GetWindowDrawList()->AddCircleFilled(center, radius, color);
  std::string initial = printable(name, 1);
  if (initial.ends_with("…")) initial.resize(initial.size() - std::string_view("…").size());
  const Strong strong;
  paint_centered(center, capitalized(initial), shade::window);
}

void paint_agent_avatar(ImVec2 center, float radius, ImU32 color) {
  const ImVec2 half{radius, radius};
  ImGui::GetWindowDrawList()->AddRectFilled(center - half, center + half, color, radius * 0.4F);
  paint_centered(center - px(0, 1), icon::bot, shade::window);
}

void label(std::string_view text, ImU32 color) {
  const float room = ImGui::GetContentRegionAvail().x;
  paint_text(ImGui::GetCursorScreenPos() + ImVec2(0, ImGui::GetStyle().FramePadding.y), text, color, room);
  ImGui::Dummy({std::min(text_width(printable(text, 300)), room), ImGui::GetFrameHeight()});
}

void paragraph(std::string_view text, ImU32 color) {
  ImGui::PushStyleColor(ImGuiCol_Text, color);
  ImGui::PushTextWrapPos(0);
  ImGui::TextUnformatted(text.begin(), text.end());
  ImGui::PopTextWrapPos();
  ImGui::PopStyleColor();
}

void heading(std::string_view text, float size) {
  const Strong strong(size);
  label(text);
}

void gap(float units) { ImGui::Dummy({0, px(units)}); }

void align_right(float width) {
  ImGui::SameLine();
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(0.F, ImGui::GetContentRegionAvail().x - width));
}

namespace {

bool tooltip_due() {
  if (ImGui::IsAnyMouseDown() || !ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled)) return false;
  if (ImGui::IsItemHovered(ImGuiHoveredFlags_ForTooltip)) return true;
  if (GImGui->HoverItemDelayTimer < 1) redraw_in(ImGui::GetStyle().HoverDelayNormal);
  return false;
}

void show_tooltip(std::string_view text, std::string_view shortcut) {
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, px(9, 6));
  ImGui::PushStyleVar(ImGuiStyleVar_Alpha, 1);
  if (ImGui::BeginTooltip()) {
    if (ImGui::IsWindowAppearing()) redraw_in(0);
    ImGui::PushTextWrapPos(px(340));
    ImGui::TextUnformatted(text.begin(), text.end());
    ImGui::PopTextWrapPos();
    if (!shortcut.empty()) {
      ImGui::SameLine(0, px(12));
      ImGui::TextDisabled("%.*s", static_cast<int>(shortcut.size()), shortcut.begin());
    }
    ImGui::EndTooltip();
  }
  ImGui::PopStyleVar(2);
}

}  // namespace

void tooltip(std::string_view text, std::string_view shortcut) {
  if (!text.empty() && tooltip_due()) show_tooltip(text, shortcut);
}

void row_tooltip(std::string_view text) {
  if (!tooltip_due()) return;
  const ImVec2 size = ImGui::CalcTextSize(text.begin(), text.end(), false, px(331)) + px(18, 12);
  const ImVec2 room = ImGui::GetIO().DisplaySize - size;
  const float right = ImGui::GetItemRectMax().x + px(18);
  const float x = right <= room.x ? right : ImGui::GetItemRectMin().x - px(12) - size.x;
  ImGui::SetNextWindowPos(ImMax({x, std::min(ImGui::GetItemRectMin().y, room.y)}, {0, 0}));
  show_tooltip(text, {});
}

void empty_state(std::string_view glyph, std::string_view title, std::string_view advice) {
  const ImVec2 room = ImGui::GetContentRegionAvail();
  ImVec2 at = ImGui::GetCursorScreenPos() + ImVec2(room.x / 2, std::max(px(22), room.y / 2 - px(38)));
  ImGui::PushFont(nullptr, 30);
  paint_centered(at, glyph, shade::faint);
  ImGui::PopFont();
  at.y += px(32);
  {
    const Strong strong;
    paint_centered(at, title, shade::muted);
  }
  const float wrap = std::clamp(room.x - px(24), px(60), px(460));
  while (!advice.empty()) {
    const char* end = ImGui::GetFont()->CalcWordWrapPosition(ImGui::GetFontSize(), advice.begin(), advice.end(), wrap);
    const std::size_t taken = std::max<std::size_t>(1, static_cast<std::size_t>(end - advice.begin()));
    at.y += px(20);
    paint_centered(at, advice.substr(0, taken), shade::faint);
    advice.remove_prefix(std::min(advice.size(), advice.find_first_not_of(' ', taken)));
  }
  ImGui::Dummy({px(1), at.y + px(14) - ImGui::GetCursorScreenPos().y});
}

}  // namespace troupe::editor
