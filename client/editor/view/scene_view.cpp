#include "client/editor/view/scene_view.hpp"

#include <imgui_internal.h>

#include "client/editor/kit/kind_icon.hpp"
#include "client/editor/kit/widgets.hpp"
#include "client/editor/panels/actions.hpp"
#include "client/editor/panels/panels.hpp"
#include "client/editor/project/edits.hpp"
#include "client/editor/view/marks.hpp"
#include "client/editor/view/notices.hpp"
#include "client/editor/view/overlay.hpp"

namespace troupe::editor {

void SceneView::draw() {
  workspace_.pointer.reset();
  const Box window{vec(ImGui::GetWindowPos()), vec(ImGui::GetWindowPos() + ImGui::GetWindowSize())};
  const bool visiting = static_cast<bool>(desk_.review.visited_scene());
  const bool has_canvas = !visiting && workspace_.scene() != nullptr;
  if (!has_canvas) {
    if (tool_.busy()) tool_.cancel();
    visiting ? draw_visit() : draw_placeholder();
  } else {
    draw_toolbar();
    draw_canvas();
  }
  paint_message();
  const Box& area = has_canvas ? workspace_.camera.area : window;
  notices_height_ = draw_notices(desk_, area);
  if (!workspace_.looking_back()) card_.draw(area, has_canvas ? pins_.anchor() : std::nullopt);
}

// A scene of the ghost has no objects to select yet, so it can only be looked around.
void SceneView::draw_visit() {
  const ImVec2 corner = ImGui::GetWindowPos();
  const ImVec2 size = ImMax(ImGui::GetWindowSize(), {16, 16});
  ImGui::InvisibleButton("visit", size, ImGuiButtonFlags_MouseButtonMask_);
  name_item("Proposed scene");
  workspace_.place_view({vec(corner), vec(corner + size)});
  navigate(ImGui::IsItemHovered());
  paint_scene();
  if (!desk_.keys_taken && ImGui::IsKeyPressed(ImGuiKey_Escape, false)) desk_.review.end_visit();
}

void SceneView::take_escape() {
  if (desk_.keys_taken || tool_.busy() || !ImGui::IsKeyPressed(ImGuiKey_Escape, false)) return;
  if (std::exchange(desk_.comments.placing, false)) return;
  if (workspace_.looking_back()) {
    redraw_in(0);
    return workspace_.selection.empty() ? desk_.lookback.close() : workspace_.selection.set({});
  }
  if (workspace_.open_thread || desk_.comments.new_spot) return;  // It is for the card.
  workspace_.followed() != nullptr ? workspace_.follow(0) : workspace_.selection.set({});
}

void SceneView::draw_placeholder() {
  const client::Status& status = workspace_.session.status();
  const bool loaded = workspace_.session.loaded();
  if (workspace_.looking_back()) return empty_state(icon::clapperboard, "This snapshot has no scenes", "");
  if (loaded && desk_.importer.waiting() == 0) {
    empty_state(icon::clapperboard, "This project has no scenes yet", "Add one, or drop a Tiled map on this window.");
  } else if (loaded || status.reason.empty()) {
    return empty_state(icon::package_open, "Opening the project…", "");
  } else {
    empty_state(icon::cloud_off, "This project cannot be opened", status.reason);
  }
  const Action& action = action_named(loaded ? "Add scene" : "All projects");
  ImGui::SetCursorPosX((ImGui::GetWindowWidth() - button_width(action.title, true)) / 2);
  if (button(action.title, {Tone::primary, action.glyph, 0, action.enabled(desk_)})) action.run(desk_);
}

void SceneView::draw_toolbar() {
  const ImVec2 corner = ImGui::GetWindowPos();
  const float height = ImGui::GetFrameHeight() + px(8);
  ImGui::GetWindowDrawList()->AddRectFilled(corner, corner + ImVec2(ImGui::GetWindowWidth(), height), shade::panel);
  ImGui::SetCursorPos(px(6, 4));
  const float view_controls = px(90) + 2 * ImGui::GetFrameHeight();
  const float room = std::clamp(ImGui::GetWindowWidth() - view_controls - px(14), px(50), px(190));
  if (begin_dropdown("Scene", workspace_.scene()->title(), room)) {
    for (const Record* scene : workspace_.model().listed(Family::scene)) {
      const WithId id(scene->id.text());
      if (menu_item(scene->title(), {scene == workspace_.scene() ? icon::check : ""})) workspace_.open_scene(scene->id);
    }
    ImGui::Separator();
    action_item(desk_, action_named("Add scene"));
    ImGui::EndPopup();
  }
  align_right(view_controls);
  if (begin_dropdown("Zoom", fmt::format("{:.0f}%", workspace_.camera.zoom * 100), px(80))) {
    for (const char* title : {"Zoom in", "Zoom out", "Zoom to 100%"}) action_item(desk_, action_named(title));
    ImGui::EndPopup();
  }
  for (const char* title : {"Frame the selection", "Fit the scene"}) {
    ImGui::SameLine(0, px(2));
    action_button(desk_, title);
  }
  ImGui::SetCursorPos({0, height});
}

void SceneView::draw_canvas() {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 size = ImMax(ImGui::GetContentRegionAvail(), {16, 16});
  ImGui::InvisibleButton("canvas", size, ImGuiButtonFlags_MouseButtonMask_);
  name_item("Scene view");
  const bool hovered = ImGui::IsItemHovered();
  workspace_.place_view({vec(corner), vec(corner + size)});
  if (const RecordId texture = dropped_texture(ImGuiDragDropFlags_AcceptNoDrawDefaultRect)) {
    add_sprite(workspace_, texture, workspace_.camera.to_scene(vec(ImGui::GetMousePos())));
  }
  take_escape();
  const bool navigating = navigate(hovered);
  const bool on_pins = pins_.update(hovered && !navigating && !tool_.busy());
  tool_.update(hovered && !navigating && !on_pins);
  if ((hovered || tool_.busy()) && ImGui::IsMousePosValid()) {
    workspace_.pointer = workspace_.camera.to_scene(vec(ImGui::GetMousePos()));
  }
  draw_context_menu(hovered && !tool_.busy() && ImGui::IsMouseReleased(ImGuiMouseButton_Right) &&
                    !ImGui::IsMouseDragPastThreshold(ImGuiMouseButton_Right));
  if (workspace_.scene() == nullptr) return;

  ImGui::PushClipRect(corner, corner + size, true);
  paint_scene();
  paint_marks(workspace_);
  ghost_.paint_outlines();
  if (!workspace_.looking_back()) paint_highlights(workspace_);
  tool_.paint();
  pins_.paint();
  if (!workspace_.looking_back()) paint_teammates(workspace_);
  paint_mode();
  ImGui::PopClipRect();
}

/// Returns whether the pointer is taken up with panning.
bool SceneView::navigate(bool hovered) {
  const ImGuiIO& io = ImGui::GetIO();
  Camera& camera = workspace_.camera;
  const bool space = hovered && !tool_.busy() && !io.WantTextInput && ImGui::IsKeyDown(ImGuiKey_Space);
  Vec2 pan = panning_ ? vec(io.MouseDelta) : Vec2{};
  if (!ImGui::IsAnyMouseDown()) panning_ = false;
  if (hovered && !tool_.busy()) {
    panning_ |= ImGui::IsMouseClicked(ImGuiMouseButton_Middle) || ImGui::IsMouseClicked(ImGuiMouseButton_Right) ||
                (space && ImGui::IsMouseClicked(ImGuiMouseButton_Left));
  }
  if (space || panning_) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeAll);
  if (hovered) pan.x += io.MouseWheelH * px(40);
  if (pan != Vec2{}) camera.look_at(camera.center - pan / camera.zoom, camera.zoom);
  const bool zooming = hovered && io.MouseWheel != 0;
  if (zooming) camera.zoom_about(vec(io.MousePos), std::pow(1.2, io.MouseWheel));
  if (zooming || pan != Vec2{}) workspace_.follow(0);
  return space || panning_;
}

void SceneView::paint_scene() {
  const Camera& camera = workspace_.camera;
  const Stage& stage = workspace_.stage();
  const double density = ImGui::GetIO().DisplayFramebufferScale.x;
  const Inputs inputs{workspace_.stage_version(),
                      workspace_.images.version(),
                      desk_.review.version(),
                      desk_.review.visited_scene(),
                      camera.seen(),
                      camera.zoom * density};
  if (std::exchange(painted_, inputs) != inputs) {
    const Vec2 size = camera.area.size() * density;
    const Viewport viewport{inputs.seen.min, inputs.zoom, static_cast<int>(size.x), static_cast<int>(size.y)};
    const DrawList& list =
        inputs.visited ? ghost_.visited(viewport) : painter_.paint(stage, viewport, workspace_.images.source());
    const DrawList* with_ghost = inputs.visited ? nullptr : ghost_.over(list, viewport);
    desk_.shell.meter.in_driver(
        [&] { picture_ = desk_.shell.renderer.draw(with_ghost != nullptr ? *with_ghost : list); });
  }
  ImGui::GetWindowDrawList()->AddImage(picture_, im(camera.area.min), im(camera.area.max));
}

void SceneView::draw_context_menu(bool open) {
  constexpr std::size_t most_listed = 8;
  if (open) {
    beneath_.clear();
    for (const Item* item : pick_at(workspace_, vec(ImGui::GetMousePos()))) {
      // Each is followed by the groups that it is in.
      for (; item->parent != nullptr && !std::ranges::contains(beneath_, item->record->id); item = item->parent) {
        if (beneath_.size() < most_listed) beneath_.push_back(item->record->id);
      }
    }
    const auto selected = [&](const RecordId& id) { return workspace_.selection.contains(id); };
    if (!beneath_.empty() && std::ranges::none_of(beneath_, selected)) workspace_.selection.set({beneath_.front()});
    ImGui::OpenPopup("context");
  }
  if (!begin_menu("context")) return;
  desk_.add_at = workspace_.camera.to_scene(vec(ImGui::GetMousePosOnOpeningCurrentPopup()));
  if (!beneath_.empty() || workspace_.looking_back()) {
    selection_items(desk_);
  } else {
    action_items(desk_, "Add");
    ImGui::Separator();
    action_item(desk_, action_named("Add a comment"));
  }
  desk_.add_at.reset();
  if (beneath_.size() > 1) {
    ImGui::Separator();
    for (const RecordId& id : beneath_) {
      const Record* record = workspace_.model().find_live(id);
      const WithId scope(id.text());
      if (record != nullptr && menu_item(fmt::format("Select {}", record->title()), {kind_icon(*record)})) {
        workspace_.selection.set({id});
      }
    }
  }
  ImGui::EndPopup();
}

/// A frame and a line of help while the view follows someone, or the next click places a comment.
void SceneView::paint_mode() {
  const Teammate* leader = workspace_.followed();
  const bool placing = desk_.comments.placing;
  if (leader == nullptr && !placing) return;
  const ImU32 color = placing ? shade::warning : shade::of(leader->color);
  const Box& area = workspace_.camera.area;
  ImGui::GetWindowDrawList()->AddRect(im(area.min), im(area.max), color, 0, px(4));
  const std::string text =
      placing ? "Click where to comment  ·  Esc stops" : fmt::format("Following {}  ·  Esc stops", leader->name);
  const double top = area.min.y + px(8) + notices_height_;
  paint_tag(im({area.center().x - text_width(text) / 2, top}), text, color, shade::window);
}

// The latest line of the log, for a moment, so that nobody needs the console open to be told.
void SceneView::paint_message() {
  const Log& log = workspace_.log;
  if (log.lines.empty()) return;
  const LogLine& line = log.lines.back();
  if (std::exchange(messages_shown_, log.total) != log.total) {
    message_until_ = ImGui::GetTime() + (line.level == Level::info ? 2.5 : 7);
  }
  const client::Status& status = workspace_.session.status();
  const bool on_banner = status.state == client::Status::State::over_quota && line.message.starts_with(status.reason);
  if (on_banner || ImGui::GetTime() >= message_until_) return;
  redraw_in(message_until_ - ImGui::GetTime() + 0.01);
  const ImVec2 room = ImGui::GetWindowSize();
  const float wrap = std::clamp(room.x - px(90), px(80), px(620));
  const ImVec2 size = ImGui::CalcTextSize(line.message.c_str(), nullptr, false, wrap) + px(48, 16);
  const ImVec2 at = ImFloor(ImGui::GetWindowPos() + ImVec2((room.x - size.x) / 2, room.y - size.y - px(16)));
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(at, at + size, shade::raised, px(8));
  list.AddRect(at, at + size, shade::line, px(8));
  paint_text(at + px(12, 8), level_icon(line.level), level_color(line.level));
  list.AddText(nullptr, 0, at + px(36, 8), shade::text, line.message.c_str(), nullptr, wrap);
}

}  // namespace troupe::editor
