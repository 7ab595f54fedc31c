#include "client/editor/view/pins.hpp"

#include "client/editor/kit/widgets.hpp"
#include "client/editor/panels/byline.hpp"
#include "client/editor/view/marks.hpp"
#include "client/editor/view/overlay.hpp"
#include "core/base/text.hpp"

namespace troupe::editor {
namespace {

constexpr std::size_t most_pins = 500;
constexpr float pin_side = 26;

/// A speech bubble whose square corner is its tip.
Box body_of(Vec2 tip) { return {tip - vec(px(0, pin_side)), tip + vec(px(pin_side, 0))}; }

ImVec2 paint_bubble(Vec2 tip, ImU32 fill, ImU32 rim) {
  constexpr ImDrawFlags corners = ImDrawFlags_RoundCornersTop | ImDrawFlags_RoundCornersBottomRight;
  const Box body = body_of({std::round(tip.x), std::round(tip.y)});
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(im(body.min) - px(2, 2), im(body.max) + px(2, 2), rim, px(15), corners);
  list.AddRectFilled(im(body.min), im(body.max), fill, px(13), corners);
  return im(body.center());
}

}  // namespace

// From the stage rather than the Model, so that a pin follows a drag.
std::optional<Vec2> Pins::tip_of(const RecordId& on, Vec2 at) {
  const Item* item = workspace_.stage().find(on);
  return item != nullptr ? std::optional(workspace_.camera.to_window(item->world.point(at))) : std::nullopt;
}

std::vector<Pins::Pin> Pins::in_view() {
  std::vector<Pin> pins;
  for (const Thread& thread : comments_.threads() | std::views::reverse) {
    const bool wanted = !comments_.pins_hidden && pins.size() < most_pins &&
                        (comments_.showing_resolved || !thread.comment->get(props::resolved));
    if (thread.scene != workspace_.scene() || (!wanted && thread.comment->id != workspace_.open_thread)) continue;
    const auto tip = tip_of(thread.comment->get(props::pinned_to), thread.comment->get(props::pinned_at));
    if (tip && body_of(*tip).overlaps(workspace_.camera.area)) pins.push_back({&thread, *tip});
  }
  return pins;
}

std::optional<Vec2> Pins::anchor() {
  if (const Record* open = workspace_.model().find_live(workspace_.open_thread)) {
    return tip_of(open->get(props::pinned_to), open->get(props::pinned_at));
  }
  return comments_.new_spot ? tip_of(comments_.new_spot->on, comments_.new_spot->at) : std::nullopt;
}

bool Pins::update(bool hovered) {
  hovered_ = {};
  const bool released = pressed_ && !ImGui::IsMouseDown(ImGuiMouseButton_Left);
  if (released) pressed_ = false;
  if (!hovered) return false;
  const bool clicked = ImGui::IsMouseClicked(ImGuiMouseButton_Left);
  if (comments_.placing) {
    pressed_ |= clicked;
    if (released) place();
    return true;
  }
  const std::vector<Pin> pins = in_view();
  const auto pin =
      std::ranges::find_if(pins, [](const Pin& one) { return body_of(one.tip).contains(vec(ImGui::GetMousePos())); });
  if (pin == pins.end()) {
    if (clicked) workspace_.open_thread = {};
    if (clicked && comments_.new_text.empty()) comments_.new_spot.reset();
    return false;
  }
  const Record& comment = *pin->thread->comment;
  hovered_ = comment.id;
  ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  pressed_ |= clicked;
  if (released) workspace_.open_thread = workspace_.open_thread == comment.id ? RecordId() : comment.id;
  if (workspace_.open_thread != comment.id) {
    tooltip(fmt::format("{}: {}", printable(Byline::of(comment).name, 64), printable(comment.get(props::remark))));
  }
  return true;
}

void Pins::place() {
  const Vec2 pixel = vec(ImGui::GetMousePos());
  const auto beneath = pick_at(workspace_, pixel);
  comments_.begin_at(workspace_.camera.to_scene(pixel), beneath.empty() ? nullptr : beneath.front());
}

void Pins::paint() {
  const std::vector<Pin> pins = in_view();
  for (const auto& [thread, tip] : pins | std::views::reverse) {
    const Record& comment = *thread->comment;
    const bool marked = comment.id == workspace_.open_thread || comment.id == hovered_;
    const ImU32 fill = comment.get(props::resolved) ? shade::muted : shade::warning;
    const ImVec2 center = paint_bubble(tip, fill, marked ? shade::text : shade::window);
    const Byline author = Byline::of(comment);
    author.agent ? paint_agent_avatar(center, px(8), fill) : paint_avatar(center, px(8), author.name, fill);
    name_area(fmt::format("pin:{}", printable(comment.get(props::remark), 60)), im(body_of(tip).min),
              im(body_of(tip).max));
  }
  auto fresh = comments_.new_spot ? tip_of(comments_.new_spot->on, comments_.new_spot->at) : std::nullopt;
  if (comments_.placing && workspace_.pointer) {
    fresh = vec(ImGui::GetMousePos());
    if (const auto beneath = pick_at(workspace_, *fresh); !beneath.empty()) {
      paint_outline(workspace_, *beneath.front(), shade::warning);
    }
  }
  if (fresh) paint_centered(paint_bubble(*fresh, shade::warning, shade::window), icon::plus, shade::window);
}

}  // namespace troupe::editor
