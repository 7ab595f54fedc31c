#include "client/editor/view/select_tool.hpp"

#include "client/editor/kit/widgets.hpp"
#include "client/editor/view/marks.hpp"
#include "client/editor/view/overlay.hpp"

namespace troupe::editor {
namespace {

Gesture::Modifiers modifiers() { return {ImGui::GetIO().KeyShift, ImGui::GetIO().KeyAlt}; }

/// In square pixels of the window. A mark counts as fairly large, so that it does not shield a small object.
double area_of(const Item& item, const Camera& camera) {
  const Vec2 size = item.draws ? item.bounds.size() * camera.zoom : vec(px(200, 200));
  return size.x * size.y;
}

ImGuiMouseCursor cursor_for(const Handle& handle, Vec2 center) {
  constexpr ImGuiMouseCursor by_direction[] = {ImGuiMouseCursor_ResizeEW, ImGuiMouseCursor_ResizeNWSE,
                                               ImGuiMouseCursor_ResizeNS, ImGuiMouseCursor_ResizeNESW};
  if (handle.kind == Gesture::Kind::rotate) return ImGuiMouseCursor_Hand;
  return by_direction[std::lround((angle_of(handle.pixel - center) + 360) / 45) % 4];
}

}  // namespace

Vec2 SelectTool::pointer() const { return workspace_.camera.to_scene(vec(ImGui::GetMousePos())); }

bool SelectTool::within_selection(const Item& item) const {
  for (const Item* above = &item; above->parent != nullptr; above = above->parent) {
    if (workspace_.selection.contains(above->record->id)) return true;
  }
  return false;
}

void SelectTool::find_frame() {
  const Stage& stage = workspace_.stage();
  const std::pair versions{workspace_.stage_version(), workspace_.selection.version()};
  if (std::exchange(framed_, versions) != versions) {
    frame_ = frame_around(stage, movable_items(stage, workspace_.selection));
  }
  handles_ = frame_ && workspace_.editable() ? handles_of(*frame_, workspace_.camera) : std::vector<Handle>();
}

void SelectTool::update(bool hovered) {
  if (!gesture_) find_frame();
  if (!hovered || busy()) {
    hovered_ = {};
    hovered_at_.reset();
  }
  if (busy() && ImGui::IsKeyPressed(ImGuiKey_Escape)) return cancel();
  if (!press_) nudge();
  if (hovered && !busy()) ImGui::IsMouseClicked(ImGuiMouseButton_Left) ? press() : hover();
  if (!press_) return;
  if (ImGui::IsMousePosValid()) {
    const double distance = length(pointer() - press_->point) * workspace_.camera.zoom;
    if (!press_->dragging && distance >= px(3)) begin_drag();
    if (press_->dragging) drag();
  }
  if (!ImGui::IsMouseDown(ImGuiMouseButton_Left)) release();
}

void SelectTool::hover() {
  if (const Handle* handle = handle_at(handles_, vec(ImGui::GetMousePos()))) {
    ImGui::SetMouseCursor(cursor_for(*handle, workspace_.camera.to_window(frame_->at({}))));
    hovered_ = {};
  } else if (std::exchange(hovered_at_, pointer()) != pointer()) {
    const auto items = pick_at(workspace_, vec(ImGui::GetMousePos()));
    hovered_ = items.empty() ? RecordId() : items.front()->record->id;
  }
}

void SelectTool::press() {
  press_ = {.point = pointer(), .selection_before = workspace_.selection.ids()};
  if (const Handle* handle = handle_at(handles_, vec(ImGui::GetMousePos()))) {
    press_->handle = *handle;
  } else if (const auto items = pick_at(workspace_, vec(ImGui::GetMousePos())); !items.empty()) {
    press_->hit = items.front()->record->id;
  }
}

void SelectTool::begin_drag() {
  press_->dragging = true;
  if (!workspace_.editable() || (ImGui::GetIO().KeyCtrl && !press_->handle)) return;
  if (!press_->handle) {
    // What is selected can be held through something larger, but a selected backdrop not through what stands on it.
    const auto beneath = pick_at(workspace_, workspace_.camera.to_window(press_->point));
    const auto held = [&](const Item* item) {
      return within_selection(*item) &&
             (!item->draws || area_of(*item, workspace_.camera) <= 1.01 * area_of(*beneath[0], workspace_.camera));
    };
    if (std::ranges::none_of(beneath, held)) {
      if (!press_->hit || ImGui::GetIO().KeyShift) return;
      workspace_.selection.set({press_->hit});
      find_frame();
    }
  }
  if (!frame_) return;
  gesture_.emplace(press_->handle ? press_->handle->kind : Gesture::Kind::move,
                   movable_items(workspace_.stage(), workspace_.selection), *frame_, press_->point,
                   press_->handle ? press_->handle->place : Vec2{});
}

void SelectTool::show(Vec2 to, Gesture::Modifiers held) {
  // About as many as presence has room for. The rest need only be seen here, which is much cheaper.
  constexpr std::size_t most_previews = 200;
  shown_ = {to, held};
  workspace_.preview(gesture_->previews(workspace_.model(), to, held, most_previews));
  const std::span<const RecordId> ids = gesture_->ids();
  workspace_.carry(ids.subspan(std::min(ids.size(), most_previews)), gesture_->change(to, held));
}

void SelectTool::store(std::string_view verb) {
  workspace_.carry({}, {});
  workspace_.preview(gesture_->previews(workspace_.model(), shown_.first, shown_.second));
  workspace_.commit_previews(verb);
}

void SelectTool::drag() {
  if (gesture_) return show(pointer(), modifiers());
  std::vector<RecordId> ids = pick_in(workspace_, press_->point, pointer());
  if (ImGui::GetIO().KeyShift) ids.insert_range(ids.begin(), press_->selection_before);
  workspace_.selection.set(std::move(ids));
}

void SelectTool::release() {
  const bool adding = ImGui::GetIO().KeyShift || ImGui::GetIO().KeyCtrl;
  if (gesture_) {
    store(gesture_->verb());
  } else if (!press_->dragging && !press_->handle && adding) {
    if (press_->hit) workspace_.selection.toggle(press_->hit);
  } else if (!press_->dragging && !press_->handle) {
    workspace_.selection.set(press_->hit ? std::vector{press_->hit} : std::vector<RecordId>());
  }
  press_.reset();
  gesture_.reset();
}

void SelectTool::cancel() {
  workspace_.carry({}, {});
  workspace_.preview({});
  if (press_ && !gesture_) workspace_.selection.set(press_->selection_before);
  press_.reset();
  gesture_.reset();
}

// Holding an arrow key is one gesture, and so one undo step.
void SelectTool::nudge() {
  constexpr std::pair<ImGuiKey, Vec2> arrows[] = {{ImGuiKey_LeftArrow, {-1, 0}},
                                                  {ImGuiKey_RightArrow, {1, 0}},
                                                  {ImGuiKey_UpArrow, {0, -1}},
                                                  {ImGuiKey_DownArrow, {0, 1}}};
  const bool free = !keys_taken();
  bool held = false;
  for (const auto& [key, direction] : arrows) {
    held = held || (free && ImGui::IsKeyDown(key));
    if (!free || !frame_ || !workspace_.editable() || !ImGui::IsKeyPressed(key, gesture_.has_value())) continue;
    if (!gesture_) {
      gesture_.emplace(Gesture::Kind::move, movable_items(workspace_.stage(), workspace_.selection), *frame_, Vec2{});
      nudged_ = {};
    }
    nudged_ = nudged_ + direction * (ImGui::GetIO().KeyShift ? 10 : 1);
    show(nudged_, {});
  }
  if (held) redraw_in(ImGui::GetIO().KeyRepeatRate);
  if (gesture_ && !held) {
    store("Nudge");
    gesture_.reset();
  }
}

void SelectTool::paint() {
  // While something moves, outlines would only hide how it fits.
  if (!gesture_ || gesture_->kind() != Gesture::Kind::move) paint_selection();
  if (!press_ || !press_->dragging || !ImGui::IsMousePosValid()) return;
  if (gesture_) {
    paint_tag(ImGui::GetMousePos() + px(16, 18), gesture_->readout(pointer(), modifiers()), shade::window, shade::text);
    return;
  }
  Box marquee;
  marquee.add(workspace_.camera.to_window(press_->point));
  marquee.add(vec(ImGui::GetMousePos()));
  ImGui::GetWindowDrawList()->AddRectFilled(im(marquee.min), im(marquee.max), shade::selected);
  ImGui::GetWindowDrawList()->AddRect(im(marquee.min), im(marquee.max), shade::accent);
}

void SelectTool::paint_selection() {
  find_frame();
  if (const Item* item = workspace_.stage().find(hovered_)) {
    paint_outline(workspace_, *item, shade::with_alpha(shade::accent, 170));
  }
  if (!frame_ || workspace_.selection.ids().size() > 1)
    paint_outlines(workspace_, workspace_.selection.ids(), shade::accent);
  if (!frame_) return;
  paint_box(workspace_.camera, frame_->world, frame_->local, shade::accent);
  paint_handles(*frame_, workspace_.camera, handles_);
}

}  // namespace troupe::editor
