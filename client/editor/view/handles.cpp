#include "client/editor/view/handles.hpp"

#include "client/editor/kit/widgets.hpp"

namespace troupe::editor {

std::vector<Handle> handles_of(const Frame& frame, const Camera& camera) {
  constexpr std::pair<Vec2, std::string_view> places[] = {
      {{-1, -1}, "top-left"}, {{1, -1}, "top-right"}, {{1, 1}, "bottom-right"}, {{-1, 1}, "bottom-left"},
      {{0, -1}, "top"},       {{1, 0}, "right"},      {{0, 1}, "bottom"},       {{-1, 0}, "left"}};
  const auto pixel = [&](Vec2 place) { return camera.to_window(frame.at(place)); };
  const double width = length(pixel({1, 0}) - pixel({-1, 0}));
  const double height = length(pixel({0, 1}) - pixel({0, -1}));
  std::vector<Handle> handles;
  for (const auto& [place, name] : places) {
    const double side = place.x == 0 ? width : place.y == 0 ? height : std::max(width, height);
    const bool corner = place.x != 0 && place.y != 0;
    if (side >= px(corner ? 16 : 36)) handles.push_back({Gesture::Kind::scale, place, pixel(place), name});
  }
  const Vec2 up = frame.world.vector({0, -1}) / length(frame.world.y);
  handles.push_back({Gesture::Kind::rotate, {0, -1}, pixel({0, -1}) + up * px(26), "rotate"});
  return handles;
}

const Handle* handle_at(std::span<const Handle> handles, Vec2 pixel) {
  if (handles.empty()) return nullptr;
  const auto distance = [&](const Handle& handle) { return length(handle.pixel - pixel); };
  const auto closest = std::ranges::min_element(handles, {}, distance);
  return distance(*closest) <= px(7) ? &*closest : nullptr;
}

void paint_handles(const Frame& frame, const Camera& camera, std::span<const Handle> handles) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  for (const Handle& handle : handles) {
    const ImVec2 at = im({std::round(handle.pixel.x), std::round(handle.pixel.y)});
    if (handle.kind == Gesture::Kind::rotate) {
      list.AddLine(im(camera.to_window(frame.at(handle.place))), at, shade::accent, kit().scale);
      list.AddCircleFilled(at, px(6), shade::primary);
      list.AddCircleFilled(at, px(4), IM_COL32_WHITE);
    } else {
      list.AddRectFilled(at - px(5, 5), at + px(5, 5), shade::primary, px(2));
      list.AddRectFilled(at - px(3, 3), at + px(3, 3), IM_COL32_WHITE);
    }
    if (kit().landmarks) name_area(fmt::format("handle:{}", handle.name), at - px(5, 5), at + px(5, 5));
  }
  const ImVec2 pivot = im(camera.to_window(frame.pivot));
  list.AddCircleFilled(pivot, px(3), shade::primary);
  list.AddCircleFilled(pivot, px(2), IM_COL32_WHITE);
}

}  // namespace troupe::editor
