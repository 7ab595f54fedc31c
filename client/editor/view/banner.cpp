#include "client/editor/view/banner.hpp"

#include <imgui_internal.h>

namespace troupe::editor {

bool draw_banner(const Banner& banner, Box& room) {
  const float fixed = button_width(banner.action) + px(52);
  const float wrap = std::clamp(static_cast<float>(room.size().x) - fixed - px(16), px(60), px(640));
  const ImVec2 text = ImGui::CalcTextSize(banner.text.c_str(), nullptr, false, wrap);
  const ImVec2 size{text.x + fixed, text.y - ImGui::GetFontSize() + ImGui::GetFrameHeight() + px(10)};
  const ImVec2 at = ImFloor(im({room.center().x - size.x / 2, room.min.y + px(8)}));
  room.min.y = at.y + size.y;
  const WithId id(banner.name);
  ImGui::SetCursorScreenPos(at);
  ImGui::BeginChild("banner", size, 0, ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  name_area(std::string("banner:").append(banner.name), at, at + size);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(at, at + size, banner.color, px(9));
  list.AddRectFilled(at + px(2, 2), at + size - px(2, 2), shade::raised, px(7));
  paint_text(at + px(12, 10), banner.glyph, banner.color);
  list.AddText(nullptr, 0, at + px(36, 10), shade::text, banner.text.c_str(), nullptr, wrap);
  ImGui::SetCursorScreenPos(
      at + ImVec2(size.x - button_width(banner.action) - px(5), std::floor((size.y - ImGui::GetFrameHeight()) / 2)));
  const bool pressed = button(banner.action, {banner.tone});
  ImGui::EndChild();
  return pressed;
}

}  // namespace troupe::editor
