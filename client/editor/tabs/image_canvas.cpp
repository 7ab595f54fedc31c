#include "client/editor/tabs/image_canvas.hpp"

#include <imgui_internal.h>

#include "client/editor/kit/widgets.hpp"
#include "client/editor/view/overlay.hpp"

namespace troupe::editor {
namespace {

constexpr double closest_fit = 16;

void paint_company(Workspace& workspace) {
  const Record* front = workspace.front();
  if (front == nullptr || workspace.looking_back()) return;
  for (const Teammate& teammate : workspace.teammates()) {
    if (teammate.presence.scene != front->id || !teammate.presence.pointer) continue;
    paint_pointer(im(workspace.camera.to_window(*teammate.presence.pointer)), teammate.name, shade::of(teammate.color));
  }
  const Teammate* leader = workspace.followed();
  if (leader == nullptr) return;
  const Box& area = workspace.camera.area;
  ImGui::GetWindowDrawList()->AddRect(im(area.min), im(area.max), shade::of(leader->color), 0, px(4));
  const std::string text = fmt::format("Following {}  ·  Esc stops", leader->name);
  paint_tag(im({area.center().x - text_width(text) / 2, area.min.y + px(8)}), text, shade::of(leader->color),
            shade::window);
}

}  // namespace

void paint_pixels(Desk& desk, const std::shared_ptr<const Image>& image, const Box& area, ImVec2 min, ImVec2 max,
                  bool smooth, ImU32 tint) {
  if (!image || area.empty() || !ImGui::IsRectVisible(ImMin(min, max), ImMax(min, max))) return;
  const Vec2 to_share{1.0 / image->width, 1.0 / image->height};
  const bool square = !smooth && std::abs(max.x - min.x) >= area.size().x;
  const ImGuiPlatformIO& platform = ImGui::GetPlatformIO();
  ImDrawList& list = *ImGui::GetWindowDrawList();
  if (square) list.AddCallback(platform.DrawCallback_SetSamplerNearest, nullptr);
  list.AddImage(desk.shell.thumbnail(image, std::max(image->width, image->height)), min, max, im(area.min * to_share),
                im(area.max * to_share), tint);
  if (square) list.AddCallback(platform.DrawCallback_SetSamplerLinear, nullptr);
}

void ImageCanvas::begin(std::string_view name, ImVec2 size, const Box& content) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  size = ImMax(size, {16, 16});
  {
    const WithId id(name);
    ImGui::InvisibleButton("canvas", size, ImGuiButtonFlags_MouseButtonMask_);
  }
  name_item(name);
  ImGui::SetItemKeyOwner(ImGuiKey_MouseWheelY);
  const bool over = ImGui::IsItemHovered();
  const Box area{vec(corner), vec(corner + size)};
  if (of_tab()) {
    desk_.workspace.place_view(area, content);
  } else {
    camera_.area = area;
    if (!content.empty() && std::exchange(needs_fit_, false)) camera_.fit(content, closest_fit);
  }
  hovered_ = !navigate(over) && over;
  hovered_for_menu_ = over && ImGui::IsMouseReleased(ImGuiMouseButton_Right) &&
                      !ImGui::IsMouseDragPastThreshold(ImGuiMouseButton_Right);
  if (of_tab() && over && ImGui::IsMousePosValid()) desk_.workspace.pointer = pointer();
  ImGui::GetWindowDrawList()->PushClipRect(corner, corner + size, true);
  ImGui::GetWindowDrawList()->AddRectFilled(corner, corner + size, shade::window);
}

void ImageCanvas::end() {
  if (of_tab()) paint_company(desk_.workspace);
  ImGui::GetWindowDrawList()->PopClipRect();
}

void ImageCanvas::fit() {
  needs_fit_ = true;
  if (of_tab()) desk_.workspace.frame_scene();
}

/// Returns whether the pointer is taken up with panning.
bool ImageCanvas::navigate(bool over) {
  const ImGuiIO& io = ImGui::GetIO();
  const bool space = over && !io.WantTextInput && ImGui::IsKeyDown(ImGuiKey_Space);
  Vec2 pan = panning_ ? vec(io.MouseDelta) : Vec2{};
  if (!ImGui::IsAnyMouseDown()) panning_ = false;
  if (over) {
    panning_ |= ImGui::IsMouseClicked(ImGuiMouseButton_Middle) || ImGui::IsMouseClicked(ImGuiMouseButton_Right) ||
                (space && ImGui::IsMouseClicked(ImGuiMouseButton_Left));
    pan.x += io.MouseWheelH * px(40);
  }
  if (space || panning_) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeAll);
  if (pan != Vec2{}) camera_.look_at(camera_.center - pan / camera_.zoom, camera_.zoom);
  const bool zooming = over && io.MouseWheel != 0;
  if (zooming) camera_.zoom_about(vec(io.MousePos), std::pow(1.2, io.MouseWheel));
  if (of_tab() && (zooming || pan != Vec2{})) desk_.workspace.follow(0);
  return space || panning_;
}

ImVec2 ImageCanvas::to_window(Vec2 point) const {
  const Vec2 pixel = camera_.to_window(point);
  return im({std::round(pixel.x), std::round(pixel.y)});
}

void ImageCanvas::paint_plate(const Box& place) const {
  const ImVec2 min = ImMax(to_window(place.min), im(camera_.area.min));
  const ImVec2 max = ImMin(to_window(place.max), im(camera_.area.max));
  if (!(min.x < max.x && min.y < max.y)) return;
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(min, max, IM_COL32(52, 55, 66, 255));
  const float side = px(16);
  const ImVec2 squares = (max - min) / side;
  for (int row = 0; static_cast<float>(row) < squares.y; ++row) {
    for (int column = row % 2; static_cast<float>(column) < squares.x; column += 2) {
      const ImVec2 at = min + ImVec2(static_cast<float>(column), static_cast<float>(row)) * side;
      list.AddRectFilled(at, ImMin(at + ImVec2(side, side), max), IM_COL32(62, 66, 78, 255));
    }
  }
}

void ImageCanvas::paint_image(const std::shared_ptr<const Image>& image, const Box& area, const Box& place,
                              bool smooth) const {
  paint_pixels(desk_, image, area, to_window(place.min), to_window(place.max), smooth);
}

float ImageCanvas::zoom_controls_width() { return px(86) + ImGui::GetFrameHeight(); }

void ImageCanvas::zoom_controls() {
  if (begin_dropdown("Zoom", fmt::format("{:.0f}%", camera_.zoom * 100), px(84))) {
    for (const double zoom : {0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0}) {
      if (!menu_item(fmt::format("{:.0f}%", zoom * 100), {zoom == camera_.zoom ? icon::check : ""})) continue;
      camera_.look_at(camera_.center, zoom);
      if (of_tab()) desk_.workspace.follow(0);
    }
    ImGui::EndPopup();
  }
  ImGui::SameLine(0, px(2));
  if (icon_button(icon::expand, "Fit the image", {.shortcut = of_tab() ? "Home" : ""})) fit();
}

}  // namespace troupe::editor
