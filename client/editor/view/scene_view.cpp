#include "client/editor/view/scene_view.hpp"

#include <imgui_internal.h>

#include "client/editor/kit/kind_icon.hpp"
#include "client/editor/kit/widgets.hpp"
#include "client/editor/panels/actions.hpp"
#include "client/editor/panels/panels.hpp"
#include "client/editor/tiles/tiles.hpp"
#include "client/editor/view/guides.hpp"
#include "client/editor/view/notices.hpp"
#include "client/editor/view/overlay.hpp"
#include "client/editor/view/points_tools.hpp"

namespace troupe::editor {
namespace {

/// A button that opens one of the View menu's submenus.
void menu_button(Desk& desk, std::string_view glyph, const char* name, std::string_view menu, bool lit = false) {
  const bool pressed = icon_button(glyph, name, {.color = lit ? shade::accent : shade::muted});
  if (begin_menu_below(name, pressed)) {
    action_items(desk, menu);
    ImGui::EndPopup();
  }
  ImGui::SameLine(0, 0);
}

}  // namespace

SceneView::SceneView(Desk& desk)
    : desk_(desk),
      workspace_(desk.workspace),
      tools_{sketch_tool(desk), points_tool(desk), tile_tool(desk), physics_tool(desk)} {}

void SceneView::draw() {
  workspace_.pointer.reset();
  desk_.aids->guides.clear();
  const Box window{vec(ImGui::GetWindowPos()), vec(ImGui::GetWindowPos() + ImGui::GetWindowSize())};
  const bool visiting = static_cast<bool>(desk_.review.visited_scene());
  if (visiting || workspace_.scene() == nullptr) {
    visiting ? draw_visit() : draw_placeholder();
    return draw_over(window);
  }
  choose_tool();
  draw_toolbar();
  if (workspace_.scene() != nullptr) draw_canvas();
  draw_notes(workspace_.camera.area, pins_.anchor());
}

void SceneView::draw_over(const Box& area) {
  drop_tool();
  draw_notes(area, std::nullopt);
}

void SceneView::draw_notes(const Box& area, std::optional<Vec2> pin) {
  paint_message(area);
  notices_height_ = draw_notices(desk_, area);
  if (!workspace_.looking_back()) card_.draw(area, pin);
}

void SceneView::drop_tool() {
  if (tool_->busy()) tool_->cancel();
  placing_.cancel();
}

void SceneView::choose_tool() {
  const auto active = std::ranges::find_if(tools_, &Tool::active);
  Tool* next = active != tools_.end() ? active->get() : &select_;
  if (std::exchange(tool_scene_, workspace_.scene()->id) != workspace_.scene()->id || next != tool_) drop_tool();
  tool_ = next;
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
  if (!ImGui::IsKeyPressed(ImGuiKey_Escape, false)) return;
  if (tool_->busy()) return tool_->cancel();
  if (desk_.keys_taken || std::exchange(desk_.comments.placing, false)) return;
  if (workspace_.looking_back()) {
    redraw_in(0);
    return workspace_.selection.empty() ? desk_.lookback.close() : workspace_.selection.set({});
  }
  if (workspace_.open_thread || desk_.comments.new_spot) return;  // It is for the card.
  if (tool_->escape()) return;
  workspace_.followed() != nullptr ? workspace_.follow(0) : workspace_.selection.set({});
}

void SceneView::draw_placeholder() {
  const client::Status& status = workspace_.session.status();
  const bool loaded = workspace_.session.loaded();
  if (workspace_.looking_back()) return empty_state(icon::clapperboard, "This snapshot has no scenes", "");
  if (loaded && desk_.importer.waiting() == 0) {
    empty_state(icon::clapperboard, "This project has no scenes yet",
                "Add one, or drop a Tiled or LDtk map on this window.");
  } else if (loaded || status.reason.empty()) {
    return empty_state(icon::package_open, loaded ? "Importing…" : "Opening the project…", "");
  } else {
    empty_state(icon::cloud_off, "This project cannot be opened", status.reason);
  }
  const Action& action = action_named(loaded ? "Add scene" : workspace_.guest() ? "Leave the demo" : "All projects");
  ImGui::SetCursorPosX((ImGui::GetWindowWidth() - button_width(action.title, true)) / 2);
  if (button(action.title, {Tone::primary, action.glyph, 0, action.enabled(desk_)})) action.run(desk_);
}

void SceneView::draw_toolbar() {
  const ImVec2 corner = ImGui::GetWindowPos();
  const float height = ImGui::GetFrameHeight() + px(8);
  ImGui::GetWindowDrawList()->AddRectFilled(corner, corner + ImVec2(ImGui::GetWindowWidth(), height), shade::panel);
  ImGui::SetCursorPos(px(6, 4));
  const float side = ImGui::GetFrameHeight();
  // All of them are in the View menu too.
  const bool roomy = ImGui::GetWindowWidth() >= px(tool_ == &select_ ? 420 : 720);
  const float view_controls = 3 * side + (roomy ? px(88) + 2 * side : 0);
  ImGui::BeginChild("strip", {std::max(side, ImGui::GetWindowWidth() - view_controls - px(20)), side}, 0,
                    ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse | ImGuiWindowFlags_NoBackground);
  const auto resting = std::ranges::find_if(tools_, &Tool::has_strip);
  if (tool_ == &select_ && resting != tools_.end()) {
    (*resting)->draw_strip();
    ImGui::SameLine(0, px(10));
  }
  tool_->draw_strip();
  ImGui::EndChild();
  ImGui::SetCursorPos({ImGui::GetWindowWidth() - view_controls - px(6), px(4)});
  const bool previewing =
      chosen(desk_, Choice::animations) || chosen(desk_, Choice::parallax) || desk_.aids->pickable.drawn.camera;
  menu_button(desk_, icon::magnet, "Snapping", "View/Snapping",
              chosen(desk_, Choice::snap_to_grid) || chosen(desk_, Choice::snap_to_objects));
  menu_button(desk_, icon::eye, "Marks and outlines", "View/Show");
  menu_button(desk_, icon::monitor_play, "Preview", "View/Preview", previewing);
  if (roomy) {
    ImGui::SameLine(0, px(4));
    if (begin_dropdown("Zoom", fmt::format("{:.0f}%", workspace_.camera.zoom * 100), px(80))) {
      action_items(desk_, "View/Zoom");
      ImGui::EndPopup();
    }
    for (const char* title : {"Frame the selection", "Fit the scene"}) {
      ImGui::SameLine(0, px(2));
      action_button(desk_, title);
    }
  }
  ImGui::NewLine();
  ImGui::SetCursorPos({0, height});
}

void SceneView::draw_canvas() {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 size = ImMax(ImGui::GetContentRegionAvail(), {16, 16});
  ImGui::InvisibleButton("canvas", size, ImGuiButtonFlags_MouseButtonMask_);
  name_item("Scene view");
  const bool hovered = ImGui::IsItemHovered();
  workspace_.place_view({vec(corner), vec(corner + size)});
  if (workspace_.scene() == nullptr) return;
  choose_tool();
  Pickable& pickable = desk_.aids->pickable;
  pickable.marks = chosen(desk_, Choice::marks);
  if (workspace_.stage().find(pickable.drawn.camera) == nullptr) pickable.drawn.camera = {};
  placing_.update();
  take_escape();
  if (workspace_.scene() == nullptr) return;
  const bool navigating = navigate(hovered);
  workspace_.look_from(chosen(desk_, Choice::parallax) ? std::optional(workspace_.camera.center) : std::nullopt);
  const Vec2 inset = vec(ImGui::GetMousePos() - corner);
  const bool on_rulers = chosen(desk_, Choice::rulers) && std::min(inset.x, inset.y) < px(ruler_width);
  const bool free = hovered && !navigating && (!on_rulers || tool_->busy());
  const bool on_pins = pins_.update(free && !tool_->busy());
  tool_->update(free && !on_pins);
  if ((hovered || tool_->busy()) && ImGui::IsMousePosValid()) {
    workspace_.pointer = workspace_.camera.to_scene(vec(ImGui::GetMousePos()));
  }
  draw_context_menu(hovered && tool_ == &select_ && !tool_->busy() && ImGui::IsMouseReleased(ImGuiMouseButton_Right) &&
                    !ImGui::IsMouseDragPastThreshold(ImGuiMouseButton_Right));
  if (workspace_.scene() == nullptr) return;
  // A double click may have opened another tab.
  if (workspace_.scene()->id != tool_scene_) workspace_.place_view({vec(corner), vec(corner + size)});

  ImGui::PushClipRect(corner, corner + size, true);
  paint_scene();
  paint_overlays();
  ImGui::PopClipRect();
}

void SceneView::paint_overlays() {
  const Camera& camera = workspace_.camera;
  const bool now = !workspace_.looking_back();
  // While painting, the layer's own grid shows.
  if (chosen(desk_, Choice::grid) && !painting_tiles(desk_))
    paint_grid(camera, grid_of(desk_), workspace_.stage().background());
  paint_chosen_outlines(desk_);
  if (chosen(desk_, Choice::marks)) paint_marks(workspace_);
  ghost_.paint_outlines();
  if (now) paint_highlights(workspace_);
  desk_.aids->pulses.paint(workspace_);
  paint_guides(camera, desk_.aids->guides);
  for (const auto& tool : tools_) tool->paint();
  select_.paint();
  placing_.paint();
  pins_.paint();
  if (now && chosen(desk_, Choice::teammates)) paint_teammates(workspace_);
  if (chosen(desk_, Choice::rulers)) paint_rulers(camera, select_.extent(), workspace_.pointer);
  paint_mode();
}

/// Returns whether the pointer is taken up with panning.
bool SceneView::navigate(bool hovered) {
  const ImGuiIO& io = ImGui::GetIO();
  Camera& camera = workspace_.camera;
  const bool space = hovered && !tool_->busy() && !io.WantTextInput && ImGui::IsKeyDown(ImGuiKey_Space);
  Vec2 pan = panning_ ? vec(io.MouseDelta) : Vec2{};
  if (!ImGui::IsAnyMouseDown()) panning_ = false;
  if (hovered && !tool_->busy()) {
    panning_ |= ImGui::IsMouseClicked(ImGuiMouseButton_Middle) ||
                (!tool_->takes_right_button() && ImGui::IsMouseClicked(ImGuiMouseButton_Right)) ||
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

/// A crowded scene is slow to draw, so the view's first picture waits a moment for the images that it needs.
bool SceneView::awaits_images() {
  constexpr std::size_t least_items = 20'000;
  constexpr std::chrono::duration<double> longest_wait(0.5);
  const Stage& stage = workspace_.stage();
  if (picture_ != 0 || !first_painted_at_ || stage.items().size() < least_items || !workspace_.images.loading())
    return false;
  const double left = (longest_wait - (Clock::now() - *first_painted_at_)) / std::chrono::seconds(1);
  if (left > 0) redraw_in(left);
  return left > 0;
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
                      camera.zoom * density,
                      desk_.aids->pickable.drawn.camera,
                      desk_.aids->phantom,
                      chosen(desk_, Choice::animations)};
  if (!inputs.playing || !painted_.playing) playing_since_ = ImGui::GetTime();
  const double time = desk_.aids->pickable.drawn.time = (ImGui::GetTime() - playing_since_) * 1000;
  if (awaits_images()) return;
  if (Inputs before = std::exchange(painted_, inputs); before != inputs || time >= changes_at_ || picture_ == 0) {
    const Vec2 size = camera.area.size() * density;
    const Viewport viewport{inputs.seen.min, inputs.zoom, static_cast<int>(size.x), static_cast<int>(size.y)};
    before.stage = inputs.stage;
    const DrawList& list = [&]() -> const DrawList& {
      if (inputs.visited) return ghost_.visited(viewport);
      if (const DrawList* followed = before == inputs && time < changes_at_ ? painter_.follow(stage) : nullptr)
        return *followed;
      return painter_.paint(stage, viewport, workspace_.images.source(),
                            {.time = time, .camera = inputs.camera, .interactive = true, .plain_camera = true});
    }();
    if (!first_painted_at_) first_painted_at_ = Clock::now();
    if (awaits_images()) return;
    changes_at_ = inputs.visited ? std::numeric_limits<double>::infinity() : list.changes_at;
    const DrawList* with_ghost = inputs.visited ? nullptr : ghost_.over(list, viewport, inputs.phantom);
    desk_.shell.meter.in_driver(
        [&] { picture_ = desk_.shell.renderer.draw(with_ghost != nullptr ? *with_ghost : list); });
  }
  // A picture that is not finished is due at once, also while animations rest.
  if (changes_at_ <= time || (inputs.playing && std::isfinite(changes_at_))) {
    redraw_in(std::clamp((changes_at_ - time) / 1000, 1.0 / 120, 60.0));
  }
  ImGui::GetWindowDrawList()->AddImage(picture_, im(camera.area.min), im(camera.area.max));
}

void SceneView::draw_context_menu(bool open) {
  constexpr std::size_t most_listed = 8;
  if (open) {
    beneath_.clear();
    const auto items = pick_at(workspace_, vec(ImGui::GetMousePos()), desk_.aids->pickable);
    for (const Item* item : items) {
      // Each is followed by the groups that it is in.
      for (; item->parent != nullptr && !std::ranges::contains(beneath_, item->record->id); item = item->parent) {
        if (beneath_.size() < most_listed) beneath_.push_back(item->record->id);
      }
    }
    on_selection_ =
        std::ranges::any_of(beneath_, [&](const RecordId& id) { return workspace_.selection.contains(id); });
    if (!on_selection_ && !items.empty() && !is_tiles(*items.front())) {
      workspace_.selection.set({beneath_.front()});
      on_selection_ = true;
    }
    ImGui::OpenPopup("context");
  }
  if (!begin_menu("context")) return;
  desk_.add_at = workspace_.camera.to_scene(vec(ImGui::GetMousePosOnOpeningCurrentPopup()));
  on_selection_ ? selection_items(desk_) : ground_items(desk_);
  desk_.add_at.reset();
  if (beneath_.size() > (on_selection_ ? 1U : 0U) && begin_submenu("Select", icon::mouse_pointer_2)) {
    for (const RecordId& id : beneath_) {
      const Record* record = workspace_.model().find_live(id);
      const WithId scope(id.text());
      if (record != nullptr && menu_item(fmt::format("Select {}", record->title()), {kind_icon(*record)})) {
        workspace_.selection.set({id});
      }
    }
    ImGui::EndMenu();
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
  const double top = area.min.y + px(8) + std::max<double>(notices_height_, px(ruler_width));
  paint_tag(im({area.center().x - text_width(text) / 2, top}), text, color, shade::window);
}

// The latest line of the log, for a moment, so that nobody needs the console open to be told.
void SceneView::paint_message(const Box& area) {
  const Log& log = workspace_.log;
  if (log.lines.empty()) return;
  const LogLine& line = log.lines.back();
  if (line.step) return;  // What a game says belongs in the Console.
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
  const float bottom = area.empty() ? room.y : static_cast<float>(area.max.y) - ImGui::GetWindowPos().y;
  const ImVec2 at = ImFloor(ImGui::GetWindowPos() + ImVec2((room.x - size.x) / 2, bottom - size.y - px(28)));
  // Over a tab's own child windows, but under menus and dialogs.
  const bool covered = ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
  ImDrawList& list = covered ? *ImGui::GetWindowDrawList() : *ImGui::GetForegroundDrawList();
  list.AddRectFilled(at, at + size, shade::raised, px(8));
  list.AddRect(at, at + size, shade::line, px(8));
  const std::string_view glyph = level_icon(line.level);
  list.AddText(at + px(12, 8), level_color(line.level), glyph.begin(), glyph.end());
  list.AddText(nullptr, 0, at + px(36, 8), shade::text, line.message.c_str(), nullptr, wrap);
}

}  // namespace troupe::editor
