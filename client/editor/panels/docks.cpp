#include "client/editor/panels/docks.hpp"

#include <imgui_internal.h>

#include "client/editor/kit/widgets.hpp"

namespace troupe::editor {
namespace {

constexpr const char* tab_payload = "tab";
constexpr float least_size = 120;
constexpr ImGuiWindowFlags fixed = ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;

std::string_view name_of(Side side) { return side == Side::left ? "left" : side == Side::right ? "right" : "bottom"; }
float strip_height() { return ImGui::GetFrameHeight() + px(8); }

std::string badge_text(const Panel& panel) {
  return panel.badge() == 0 ? "" : panel.badge() > 99 ? "99+" : std::to_string(panel.badge());
}

bool dragging_tab() {
  const ImGuiPayload* payload = ImGui::GetDragDropPayload();
  return payload != nullptr && payload->IsDataType(tab_payload);
}

}  // namespace

Docks::Docks(Desk& desk) : preferences_(desk.shell.preferences) {
  panels_["Outliner"] = {icon::list_tree, outliner_panel(desk)};
  panels_["Inspector"] = {icon::sliders_horizontal, inspector_panel(desk)};
  panels_["Assets"] = {icon::images, assets_panel(desk)};
  panels_["Library"] = {icon::library_big, library_panel(desk)};
  panels_["Palette"] = {icon::paintbrush, palette_panel(desk)};
  panels_["Problems"] = {icon::triangle_alert, problems_panel(desk)};
  panels_["Console"] = {icon::terminal, console_panel(desk)};
  panels_["Conflicts"] = {icon::git_merge, conflicts_panel(desk)};
  panels_["Activity"] = {icon::scroll_text, activity_panel(desk)};
  panels_["History"] = {icon::history, history_panel(desk)};
  panels_["Trash"] = {icon::trash_2, trash_panel(desk)};
  panels_["Comments"] = {icon::message_circle, comments_panel(desk)};
  panels_["Proposals"] = {icon::lightbulb, proposals_panel(desk)};
}

bool Docks::poll() {
  bool news = false;
  for (const auto& [name, entry] : panels_) news |= entry.panel->poll();
  return news;
}

void Docks::update() {
  for (const auto& [name, entry] : panels_) entry.panel->update();
}

std::vector<std::string> Docks::shown_tabs(Side side) const {
  std::vector<std::string> tabs = preferences_.dock(side).tabs;
  std::erase_if(tabs, [&](const std::string& name) { return !panels_.at(name).panel->has_tab(); });
  return tabs;
}

float Docks::extent(Side side, double room) const {
  const Dock& dock = preferences_.dock(side);
  if (shown_tabs(side).empty()) return dragging_tab() ? strip_height() : 0;
  if (dock.folded) return strip_height();
  // In a small window the docks give way, in proportion, so that the scene keeps its room.
  const Dock& facing = preferences_.dock(side == Side::left ? Side::right : Side::left);
  const float wanted = px(dock.size + (side == Side::bottom || facing.folded ? 0 : facing.size));
  const float spare =
      static_cast<float>(room) - std::min(px(side == Side::bottom ? 300 : 420), static_cast<float>(room) * 0.4F);
  return std::floor(px(dock.size) * std::min(1.F, spare / wanted));
}

void Docks::draw(const Box& area, const std::function<void()>& draw_middle) {
  const double left = area.min.x + extent(Side::left, area.size().x);
  const double right = area.max.x - extent(Side::right, area.size().x);
  const double bottom = area.max.y - extent(Side::bottom, area.size().y);
  const double seam = px(1);
  const std::array<Box, 3> boxes{Box{area.min, {left, area.max.y}}, Box{{right, area.min.y}, area.max},
                                 Box{{left + seam, bottom}, {right - seam, area.max.y}}};
  // Before the panels, so that they show what a gesture in the scene did in this very frame.
  ImGui::SetCursorScreenPos(im({left + seam, area.min.y}));
  ImGui::BeginChild("middle", im({right - left - 2 * seam, bottom - seam - area.min.y}), 0, fixed);
  draw_middle();
  ImGui::EndChild();
  for (const Side side : all_sides) {
    const Box& box = boxes.at(static_cast<std::size_t>(side));
    if (box.size().x < 1 || box.size().y < 1) continue;
    const WithId id(name_of(side));
    draw_dock(side, box);
  }
}

void Docks::draw_dock(Side side, const Box& area) {
  const Dock& dock = preferences_.dock(side);
  const std::vector<std::string> tabs = shown_tabs(side);
  ImGui::SetCursorScreenPos(im(area.min));
  ImGui::BeginChild("dock", im(area.size()), 0, fixed);
  ImGui::GetWindowDrawList()->AddRectFilled(im(area.min), im(area.max), shade::panel);
  name_area(fmt::format("dock:{}", name_of(side)), im(area.min), im(area.max));
  if (dock.folded && side != Side::bottom) {
    draw_rail(tabs);
  } else if (!tabs.empty()) {
    const std::string front = std::ranges::contains(tabs, dock.front) ? dock.front : tabs.front();
    const bool open = !dock.folded;
    if (open) draw_splitter(side, area);
    draw_tabs(side, tabs, open ? front : "");
    if (open) {
      // The margin leaves the splitter uncovered.
      ImGui::SetCursorPos({px(6), strip_height() + px(6)});
      ImGui::BeginChild(front.c_str(), {-px(6), -px(2)});
      panels_.at(front).panel->draw();
      ImGui::EndChild();
    }
  }
  ImGui::EndChild();
  if (!dragging_tab() || !area.contains(vec(ImGui::GetMousePos()))) return;
  ImGui::GetForegroundDrawList()->AddRect(im(area.min), im(area.max), shade::accent, 0, px(2));
  if (ImGui::IsMouseReleased(ImGuiMouseButton_Left)) {
    const std::string name = static_cast<const char*>(ImGui::GetDragDropPayload()->Data);
    preferences_.move_tab(name, side);
    preferences_.reveal(name);
  }
}

void Docks::draw_tabs(Side side, const std::vector<std::string>& tabs, const std::string& front) {
  const ImVec2 corner = ImGui::GetWindowPos() + ImVec2(0, strip_height());
  ImGui::GetWindowDrawList()->AddRectFilled(corner - ImVec2(0, px(1)), corner + ImVec2(ImGui::GetWindowWidth(), 0),
                                            shade::window);
  ImGui::SetCursorPos(px(6, 4));
  // Where the names do not fit, the tabs behind give way to their icons, then the one in front, and at last they
  // share what room there is.
  const auto spare = [&](const auto& caption_of) {
    float room = ImGui::GetWindowWidth() - ImGui::GetFrameHeight() - px(10);
    for (const std::string& name : tabs) room -= tab_width(name, caption_of(name));
    return room;
  };
  const auto named = [](const std::string& name) { return std::string_view(name); };
  const auto pictured = [&](const std::string& name) { return name == front ? named(name) : panels_.at(name).glyph; };
  const bool all_named = spare(named) >= 0;
  const bool front_named = spare(pictured) >= 0;
  const auto bare = [&](const std::string& name) { return panels_.at(name).glyph; };
  const bool squeezed = !all_named && !front_named && spare(bare) < 0;
  const float share = std::max(
      1.F, std::floor((ImGui::GetWindowWidth() - ImGui::GetFrameHeight() - px(12)) / static_cast<float>(tabs.size())));
  for (const std::string& name : tabs) {
    const std::string_view caption = all_named ? named(name) : front_named ? pictured(name) : bare(name);
    if (draw_tab(name, caption, squeezed ? share : tab_width(name, caption), name == front)) preferences_.reveal(name);
    ImGui::SameLine(0, 0);
  }
  ImGui::SetCursorPosX(ImGui::GetWindowWidth() - ImGui::GetFrameHeight() - px(6));
  const auto glyph = side == Side::left    ? icon::panel_left
                     : side == Side::right ? icon::panel_right
                                           : icon::panel_bottom;
  Dock& dock = preferences_.dock(side);
  if (icon_button(glyph, fmt::format("{} the {} panel", dock.folded ? "Unfold" : "Fold", name_of(side)))) {
    dock.folded = !dock.folded;
  }
}

float Docks::tab_width(const std::string& name, std::string_view caption) const {
  const Strong strong;
  const std::string count = badge_text(*panels_.at(name).panel);
  return text_width(caption) + px(16) + (count.empty() ? 0 : text_width(count) + px(5));
}

bool Docks::draw_tab(const std::string& name, std::string_view caption, float width, bool in_front) {
  const bool pressed = ImGui::InvisibleButton(name.c_str(), {width, ImGui::GetFrameHeight()});
  name_item(name, "tab:");
  if (caption != name) tooltip(name);
  const Strong strong;
  const std::string count = badge_text(*panels_.at(name).panel);
  if (!count.empty()) name_item(fmt::format("{} {}", name, count), "badge:");
  // With no room for its badge, the icon takes the badge's colour.
  const bool squeezed = width < tab_width(name, caption);
  const float margin = squeezed ? std::floor((width - text_width(caption)) / 2) : px(8);
  const ImVec2 at = ImGui::GetItemRectMin() + ImVec2(margin, ImGui::GetStyle().FramePadding.y);
  const ImU32 ink = in_front || ImGui::IsItemHovered() ? shade::text : shade::muted;
  paint_text(at, caption, squeezed && !count.empty() ? shade::warning : ink);
  if (!squeezed) paint_text(at + ImVec2(text_width(caption) + px(5), 0), count, shade::warning);
  if (in_front) {
    const ImVec2 end = ImGui::GetItemRectMax();
    ImGui::GetWindowDrawList()->AddRectFilled({at.x, end.y + px(2)}, end + ImVec2(-margin, px(4)), shade::accent);
  }
  if (ImGui::BeginDragDropSource()) {
    ImGui::SetDragDropPayload(tab_payload, name.c_str(), name.size() + 1);
    ImGui::TextUnformatted(name.c_str());
    ImGui::EndDragDropSource();
  }
  return pressed;
}

void Docks::draw_rail(const std::vector<std::string>& tabs) {
  ImGui::SetCursorPosY(px(4));
  for (const std::string& name : tabs) {
    ImGui::SetCursorPosX(px(4));
    const ImU32 color = panels_.at(name).panel->badge() > 0 ? shade::warning : shade::muted;
    if (icon_button(panels_.at(name).glyph, name, {.color = color})) preferences_.reveal(name);
    name_item(name, "tab:");
  }
  ImGui::Dummy({0, 0});
}

void Docks::draw_splitter(Side side, const Box& dock) {
  Box grip = dock;
  if (side == Side::left) grip.min.x = dock.max.x - px(5);
  if (side == Side::right) grip.max.x = dock.min.x + px(5);
  if (side == Side::bottom) grip.max.y = dock.min.y + px(4);
  ImGui::SetCursorScreenPos(im(grip.min));
  ImGui::InvisibleButton("splitter", im(grip.size()));
  name_item(name_of(side), "splitter:");
  if (!ImGui::IsItemHovered() && !ImGui::IsItemActive()) return;
  ImGui::SetMouseCursor(side == Side::bottom ? ImGuiMouseCursor_ResizeNS : ImGuiMouseCursor_ResizeEW);
  ImGui::GetWindowDrawList()->AddRectFilled(im(grip.min), im(grip.max), shade::selected);
  if (!ImGui::IsItemActive() || !ImGui::IsMouseDragging(ImGuiMouseButton_Left, 1)) return;
  const Vec2 pointer = vec(ImGui::GetMousePos());
  const double size = side == Side::left    ? pointer.x - dock.min.x
                      : side == Side::right ? dock.max.x - pointer.x
                                            : dock.max.y - pointer.y;
  preferences_.dock(side).size = std::max(least_size, std::round(static_cast<float>(size) / kit().scale) + 2);
}

}  // namespace troupe::editor
