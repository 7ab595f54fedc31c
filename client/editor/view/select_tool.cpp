#include "client/editor/view/select_tool.hpp"

#include "client/editor/kit/widgets.hpp"
#include "client/editor/panels/actions.hpp"
#include "client/editor/project/edits.hpp"
#include "client/editor/view/aids.hpp"
#include "client/editor/view/overlay.hpp"
#include "core/base/text.hpp"
#include "core/schema/drawing_properties.hpp"

namespace troupe::editor {
namespace {

/// About as many as presence has room for. The rest of a drag need only be seen here, which is much cheaper.
constexpr std::size_t most_previews = 200;

Gesture::Modifiers modifiers() { return {ImGui::GetIO().KeyShift, ImGui::GetIO().KeyAlt}; }

/// In square pixels of the window. A mark counts as fairly large, so that it does not shield a small object.
double area_of(Workspace& workspace, const Item& item) {
  const Stage& stage = workspace.stage();
  const Box box = item.draws ? item.bounds : stage.bounds(item);
  const Vec2 size = has_mark(stage, item) ? vec(px(200, 200)) : box.size() * workspace.camera.zoom;
  return size.x * size.y;
}

/// A body stands for its picture, which would otherwise be dragged away from its colliders.
RecordId stand_in(const Record& record) {
  return record.parent != nullptr && record.parent->is("body") && !record.is("body") ? record.parent->id : record.id;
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

RecordId SelectTool::object_at(Vec2 pixel) {
  const auto items = pick_at(workspace_, pixel, desk_.aids->pickable);
  if (items.empty() || is_tiles(*items.front())) return {};
  const Record& record = *items.front()->record;
  return workspace_.selection.contains(record.id) || !items.front()->draws ? record.id : stand_in(record);
}

Box SelectTool::extent() const {
  if (!frame_ || marking() || updated_ != ImGui::GetFrameCount()) return {};
  // The frame is not found anew during a move.
  const bool moved = gesture_ && gesture_->kind() == Gesture::Kind::move;
  return ((moved ? gesture_->change(shown_.first, shown_.second) : Transform{}) * frame_->world).around(frame_->local);
}

void SelectTool::draw_strip() {
  if (!workspace_.editable()) return;
  const auto offer = [&](std::initializer_list<const char*> titles) {
    for (const char* title : titles) {
      if (ImGui::GetContentRegionAvail().x < ImGui::GetFrameHeight()) return;
      action_button(desk_, title);
      ImGui::SameLine(0, 0);
    }
    ImGui::SameLine(0, px(10));
  };
  offer({"Draw a polygon", "Draw a path"});
  if (shapeable(workspace_) != nullptr) offer({"Edit the points"});
  if (workspace_.selection.ids().size() < 2) return;
  offer({"Align left", "Align centres", "Align right"});
  offer({"Align tops", "Align middles", "Align bottoms"});
  offer({"Distribute across", "Distribute down"});
}

void SelectTool::update(bool hovered) {
  updated_ = ImGui::GetFrameCount();
  if (!gesture_ && !marking()) find_frame();
  if (!hovered || busy()) {
    hovered_ = {};
    hovered_at_.reset();
  }
  if (!press_) nudge();
  if (hovered && !busy()) ImGui::IsMouseClicked(ImGuiMouseButton_Left) ? press() : hover();
  if (!press_) return;
  if (ImGui::IsMousePosValid()) {
    press_->reached = pointer();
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
    hovered_ = object_at(vec(ImGui::GetMousePos()));
  }
}

void SelectTool::press() {
  press_ = Press{.point = pointer(), .selection_before = workspace_.selection.ids(), .marquee = Marquee(pointer())};
  if (const Handle* handle = handle_at(handles_, vec(ImGui::GetMousePos()))) {
    press_->handle = *handle;
  } else {
    press_->hit = object_at(vec(ImGui::GetMousePos()));
  }
  press_->twice = ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
}

void SelectTool::begin_drag() {
  press_->dragging = true;
  if (!workspace_.editable()) return;
  if (!press_->handle) {
    // What is selected can be held through something larger, but a selected backdrop not through what stands on it.
    const auto beneath = pick_at(workspace_, workspace_.camera.to_window(press_->point), desk_.aids->pickable);
    const auto held = [&](const Item* item) {
      return within_selection(*item) && (has_mark(workspace_.stage(), *item) ||
                                         area_of(workspace_, *item) <= 1.01 * area_of(workspace_, *beneath[0]));
    };
    if (std::ranges::none_of(beneath, held)) {
      if (!press_->hit || ImGui::GetIO().KeyShift || ImGui::GetIO().KeyCtrl) return;
      workspace_.selection.set({press_->hit});
      find_frame();
    }
  }
  if (!frame_) return;
  const std::vector<const Item*> items = movable_items(workspace_.stage(), workspace_.selection);
  gesture_.emplace(press_->handle ? press_->handle->kind : Gesture::Kind::move, items, *frame_, press_->point,
                   press_->handle ? press_->handle->place : Vec2{});
  snapper_ = snapper_for(desk_, items);
  moving_ = {};
  for (const Item* item : items) moving_.add(snap_box(workspace_.stage(), *item));
}

// The objects themselves follow the pointer, so that others see them go. A phantom stands where they will stay.
void SelectTool::show_originals() {
  constexpr std::size_t most_shown = 500;
  const bool copying = gesture_->kind() == Gesture::Kind::move && ImGui::GetIO().KeyAlt;
  if (std::exchange(copying_, copying) == copying) return;
  Phantom& phantom = desk_.aids->phantom;
  phantom = {};
  if (!copying) return;
  if (chosen(desk_, Choice::snap_to_objects)) snapper_.neighbours.push_back(moving_);
  if (gesture_->ids().size() > most_shown) return;
  phantom = Phantom::of(workspace_, duplicating_plan(workspace_.model(), gesture_->ids(), {})).value_or(Phantom{});
  phantom.solid = true;
}

void SelectTool::show(Vec2 to, Gesture::Modifiers held) {
  shown_ = {to, held};
  workspace_.preview(gesture_->previews(workspace_.model(), to, held, most_previews));
  if (workspace_.carrying()) return workspace_.carry_on(gesture_->change(to, held));
  const std::span<const RecordId> ids = gesture_->ids();
  workspace_.carry(ids.subspan(std::min(ids.size(), most_previews)), gesture_->change(to, held));
}

void SelectTool::store(std::string_view verb) {
  workspace_.carry({}, {});
  if (std::exchange(copying_, false)) {
    desk_.aids->phantom = {};
    workspace_.preview({});
    const Vec2 shift = gesture_->change(shown_.first, shown_.second).origin;
    if (shift != Vec2{}) workspace_.run(duplicating_plan(workspace_.model(), gesture_->ids(), shift));
    return gesture_.reset();
  }
  // Until the edit arrives, the others go on seeing the same objects as during the drag.
  workspace_.preview(gesture_->previews(workspace_.model(), shown_.first, shown_.second),
                     gesture_->previews(workspace_.model(), shown_.first, shown_.second, most_previews));
  gesture_.reset();
  workspace_.commit_previews(verb);
}

void SelectTool::drag() {
  if (gesture_) {
    show_originals();
    snapper_.reach = snap_reach(workspace_.camera);
    return show(pointer(), snapping_suspended()
                               ? modifiers()
                               : gesture_->snapped(pointer(), modifiers(), moving_, snapper_, desk_.aids->guides));
  }
  if (ImGui::IsMouseDown(ImGuiMouseButton_Left)) mark(most_outlines);
}

void SelectTool::mark(std::size_t most) {
  const std::vector<const Item*> items = press_->marquee.pick(workspace_, press_->reached, desk_.aids->pickable);
  press_->marked = items.size();
  if (items.size() > most) return;
  std::vector<RecordId> ids = ImGui::GetIO().KeyShift ? press_->selection_before : std::vector<RecordId>();
  for (const Item* item : items) ids.push_back(stand_in(*item->record));
  workspace_.selection.set(std::move(ids));
}

void SelectTool::release() {
  const bool adding = ImGui::GetIO().KeyShift || ImGui::GetIO().KeyCtrl;
  if (gesture_) {
    store(gesture_->verb());
  } else if (marking()) {
    mark(SIZE_MAX);
  } else if (!press_->dragging && !press_->handle && adding) {
    if (press_->hit) workspace_.selection.toggle(press_->hit);
  } else if (!press_->dragging && !press_->handle) {
    workspace_.selection.set(press_->hit ? std::vector{press_->hit} : std::vector<RecordId>());
    if (press_->twice) open_what_is_hit();
  }
  press_.reset();
  snapper_ = {};
}

void SelectTool::open_what_is_hit() {
  const auto items = pick_at(workspace_, vec(ImGui::GetMousePos()), desk_.aids->pickable);
  if (items.empty()) return;
  const Record& record = *items.front()->record;
  if (record.is("tilelayer") || stand_in(record) != record.id) workspace_.selection.set({record.id});
  if (record.is("instance")) workspace_.open(record.get(props::prefab));
  if (shapeable(workspace_) == &record) desk_.aids->shaping = record.id;
}

void SelectTool::cancel() {
  if (std::exchange(copying_, false)) desk_.aids->phantom = {};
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
  if (gesture_ && !held) store("Nudge");
}

void SelectTool::paint() {
  if (updated_ != ImGui::GetFrameCount()) return;
  // While something moves, outlines would only hide how it fits.
  if (!gesture_ || gesture_->kind() != Gesture::Kind::move) paint_selection();
  if (!press_ || !press_->dragging || !ImGui::IsMousePosValid()) return;
  if (!gesture_) paint_marquee(workspace_.camera, press_->point);
  if (!gesture_ && press_->marked <= most_outlines) return;
  const std::string readout =
      gesture_ ? gesture_->readout(shown_.first, shown_.second) : counted(press_->marked, "object");
  paint_tag(ImGui::GetMousePos() + px(16, 18), copying_ ? fmt::format("{} {}", icon::copy, readout) : readout,
            shade::window, shade::text);
}

void SelectTool::paint_selection() {
  // The frame around it all waits until the marquee is let go.
  if (marking()) return paint_outlines(workspace_, workspace_.selection.ids(), shade::accent);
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
