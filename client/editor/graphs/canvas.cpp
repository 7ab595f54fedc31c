// A frame of the Canvas: the view, the pointer and the company. Its edits and menus are in canvas_edits.cpp.
#include "client/editor/graphs/canvas.hpp"

#include <imgui_internal.h>

#include "client/editor/graphs/plans.hpp"
#include "client/editor/kit/widgets.hpp"
#include "client/editor/panels/panels.hpp"
#include "client/editor/view/overlay.hpp"
#include "core/base/text.hpp"

namespace troupe::editor {
namespace {

using Part = Hit::Part;

constexpr double least_zoom = 1.0 / 64;
constexpr double most_zoom = 2;
constexpr double readable_zoom = 0.8;
constexpr double explain_after = 0.7;

/// `box` with enough around it that fitting it in `area` does not magnify it.
Box with_room(Box box, const Box& area) {
  const Vec2 middle = box.empty() ? area.size() / kit().scale * 0.4 : box.center();
  const Vec2 half = area.size() * (0.46 / kit().scale) - Vec2{0.5, 0.5};
  box.add(Box{middle - half, middle + half});
  return box;
}

/// A drawing grows to the right, so this starts at its top left corner, and holds as much as can be read.
Box first_sight(const Box& content, const Box& area) {
  if (content.empty()) return with_room(content, area);
  const Vec2 room = area.size() * (0.92 / kit().scale) - Vec2{1, 1};
  const Box wanted = content.grown(12);
  const double shrink = std::max({1.0, wanted.size().x / room.x, wanted.size().y / room.y});
  return {wanted.min, wanted.min + room * (shrink <= 1.2 / readable_zoom ? shrink : 1 / readable_zoom)};
}

void show_tip(std::string_view title, std::string_view text, ImU32 color) {
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, px(9, 6));
  if (ImGui::BeginTooltip()) {
    if (ImGui::IsWindowAppearing()) redraw_in(0);
    ImGui::PushTextWrapPos(px(340));
    ImGui::PushStyleColor(ImGuiCol_Text, color);
    ImGui::TextUnformatted(title.begin(), title.end());
    name_item(title, "tip:");
    ImGui::PopStyleColor();
    if (!text.empty()) ImGui::TextDisabled("%.*s", static_cast<int>(text.size()), text.begin());
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
  }
  ImGui::PopStyleVar();
}

}  // namespace

Canvas::Canvas(Desk& desk, const graphs::NodeTable& table, RecordId asset)
    : desk_(desk), workspace_(desk.workspace), asset_(std::move(asset)), diagram_(table, measure_text) {}

bool Canvas::refresh() {
  const Record* asset = workspace_.front();
  if (asset == nullptr || asset->id != asset_) return false;
  const Record* state = workspace_.model().find_live(inside_);
  if (inside_ && (state == nullptr || state->parent != asset || !state->is("state"))) enter({});
  workspace_.inside = inside_;
  if (diagram_.update(workspace_.model(), inside_ ? *state : *asset, workspace_.revision())) {
    gestures_.refresh();
    hover_ = {};
    selected_as_of_.reset();
  }
  return true;
}

void Canvas::cancel() {
  gestures_.cancel();
  in_place_.close();
  panning_ = false;
  placed_ = false;
}

void Canvas::enter(const RecordId& state) {
  if (state == inside_) return;
  cancel();
  Camera& camera = workspace_.camera;
  views_[inside_] = {camera.center, camera.zoom};
  const RecordId left = std::exchange(inside_, state);
  const auto view = views_.find(inside_);
  needs_fit_ = view == views_.end();
  if (!needs_fit_) camera.look_at(view->second.first, view->second.second);
  workspace_.selection.set(state || workspace_.model().find_live(left) == nullptr ? std::vector<RecordId>()
                                                                                  : std::vector{left});
  redraw_in(0);
}

/// Goes where `Workspace::go_to` or the person who is followed leads.
void Canvas::follow_visits() {
  const Teammate* leader = workspace_.followed();
  if (leader != nullptr && leader->presence.scene == asset_) enter(leader->presence.inside);
  const std::optional<std::uint64_t> before = std::exchange(visits_, workspace_.visits());
  if (before == visits_ || workspace_.selection.empty()) return;
  const std::vector<RecordId> ids = workspace_.selection.ids();
  const Record* first = workspace_.model().find_live(ids.front());
  if (first == nullptr || first->home() != workspace_.front() || !(is_drawn(*first) || first->is("transition"))) return;
  enter(first->parent->is("state") ? first->parent->id : RecordId());
  workspace_.selection.set(ids);
  to_show_ = ids;
}

void Canvas::show(const Box& box) {
  Camera& camera = workspace_.camera;
  if (box.empty()) return;
  workspace_.follow(0);
  camera.fit(with_room(box.grown(32), camera.area), kit().scale);
}

void Canvas::reveal_chosen() {
  if (!refresh()) return;
  Camera& camera = workspace_.camera;
  const Box box = diagram_.bounds(chosen());
  if (box.empty()) return;
  const Box seen = camera.seen().grown(-24);
  const auto way = [](double low, double high) { return low < 0 ? low : std::clamp(high, 0.0, low); };
  const Vec2 shift{way(box.min.x - seen.min.x, box.max.x - seen.max.x),
                   way(box.min.y - seen.min.y, box.max.y - seen.max.y)};
  camera.look_at(camera.center + shift, camera.zoom);
}

void Canvas::show_start(const Card& card) {
  Camera& camera = workspace_.camera;
  workspace_.follow(0);
  workspace_.selection.set({card.id()});
  const double zoom = std::max(camera.zoom, readable_zoom * kit().scale);
  camera.look_at(card.box.min + (camera.area.size() / 2 - vec(px(40, 56))) / zoom, zoom);
  redraw_in(0);
}

void Canvas::place(const Box& area) {
  Camera& camera = workspace_.camera;
  const Box content = diagram_.bounds();
  workspace_.place_view(area, first_sight(content, area));
  if (workspace_.followed() != nullptr) needs_fit_ = false;
  // The view that a tab remembers may be that of a state which was open in it.
  const bool lost = !std::exchange(placed_, true) && !content.empty() && !content.overlaps(camera.seen());
  if (std::exchange(needs_fit_, false) || (lost && workspace_.followed() == nullptr))
    camera.fit(first_sight(content, area), kit().scale);
  if (!to_show_.empty()) show(diagram_.bounds(std::exchange(to_show_, {})));
  const double zoom = std::clamp(camera.zoom, least_zoom, most_zoom * kit().scale);
  camera.zoom = std::abs(zoom / kit().scale - 1) < 0.02 ? kit().scale : zoom;
}

/// Returns whether the pointer is taken up with panning.
bool Canvas::navigate(bool over) {
  const ImGuiIO& io = ImGui::GetIO();
  Camera& camera = workspace_.camera;
  const bool space = over && !io.WantTextInput && ImGui::IsKeyDown(ImGuiKey_Space) && !gestures_.busy();
  Vec2 pan = panning_ ? vec(io.MouseDelta) : Vec2{};
  if (!io.MouseDown[ImGuiMouseButton_Middle] && !io.MouseDown[ImGuiMouseButton_Right] &&
      (gestures_.busy() || !io.MouseDown[0]))
    panning_ = false;
  if (over) {
    panning_ |= ImGui::IsMouseClicked(ImGuiMouseButton_Middle) || ImGui::IsMouseClicked(ImGuiMouseButton_Right) ||
                (space && ImGui::IsMouseClicked(ImGuiMouseButton_Left));
    pan.x += io.MouseWheelH * px(40);
  }
  if (gestures_.roams() && ImGui::IsMousePosValid()) {
    const Box calm = camera.area.grown(-px(8));
    const auto past = [](double at, double low, double high) {
      return std::clamp(std::max(low - at, 0.0) + std::min(high - at, 0.0), -60.0, 60.0);
    };
    const Vec2 push{past(io.MousePos.x, calm.min.x, calm.max.x), past(io.MousePos.y, calm.min.y, calm.max.y)};
    pan = pan + push * (std::min<double>(io.DeltaTime, 0.05) * 14);
    if (push != Vec2{}) redraw_in(0);
  }
  if (space || (panning_ && pan != Vec2{})) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeAll);
  if (pan != Vec2{}) camera.look_at(camera.center - pan / camera.zoom, camera.zoom);
  const bool zooming = over && io.MouseWheel != 0;
  if (zooming) {
    const double zoom = std::clamp(camera.zoom * std::pow(1.15, io.MouseWheel), least_zoom, most_zoom * kit().scale);
    camera.zoom_about(vec(io.MousePos), zoom / camera.zoom);
  }
  if (zooming || pan != Vec2{}) workspace_.follow(0);
  return space || panning_;
}

void Canvas::point(bool over) {
  const ImGuiIO& io = ImGui::GetIO();
  const Camera& camera = workspace_.camera;
  const bool panning = navigate(over);
  const Vec2 at = camera.to_scene(vec(io.MousePos));
  if ((over || gestures_.busy()) && ImGui::IsMousePosValid()) workspace_.pointer = at;
  const bool looking = over && !panning && gestures_.needs_hits();
  const Hit hit = looking ? diagram_.hit(at, px(6) / camera.zoom, DiagramPainter::shows_details(camera)) : Hit{};
  if (std::exchange(hover_, hit) != hit || ImGui::IsAnyMouseDown()) hovered_at_ = ImGui::GetTime();
  const Gestures::Pointer pointer{at, hit, io.KeyShift, io.KeyCtrl, io.KeyAlt};
  if (hit.part == Part::grip && workspace_.editable()) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeNWSE);

  if (gestures_.busy() && ImGui::IsKeyPressed(ImGuiKey_Escape, false)) return gestures_.cancel();
  if (looking && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
    const bool plain = hit.part == Part::card || hit.part == Part::nothing;
    plain&& ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left) && !io.KeyShift ? open(hit) : gestures_.press(pointer);
  } else if (gestures_.busy() && io.MouseDown[ImGuiMouseButton_Left]) {
    if (ImGui::IsMouseDragging(ImGuiMouseButton_Left) && ImGui::IsMousePosValid()) gestures_.drag(pointer);
  } else if (gestures_.busy()) {
    const Gestures::Sequel sequel = gestures_.release(pointer);
    refresh();
    if (sequel.constant) in_place_.edit_constant(*sequel.constant, sequel.part);
    if (sequel.dropped) open_palette(at, sequel.dropped);
  } else if (over && ImGui::IsMouseReleased(ImGuiMouseButton_Right) &&
             !ImGui::IsMouseDragPastThreshold(ImGuiMouseButton_Right)) {
    open_menu();
  }
}

void Canvas::draw(ImVec2 size, const Liveness& live) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  size = ImMax(size, {16, 16});
  ImGui::InvisibleButton("canvas", size, ImGuiButtonFlags_MouseButtonMask_);
  name_item("Graph canvas");
  ImGui::SetItemKeyOwner(ImGuiKey_MouseWheelY);
  const bool over = ImGui::IsItemHovered();
  if (!refresh()) return;
  follow_visits();
  refresh();
  place({vec(corner), vec(corner + size)});
  take_drop();
  if (refresh()) point(over && !on_comment_);
  // An edit or a double-click may have brought another tab forward.
  if (!refresh()) return redraw_in(0);
  show_previews();
  ImGui::PushClipRect(corner, corner + size, true);
  paint(live);
  draw_comments(over && !gestures_.busy());
  ImGui::PopClipRect();
  explain();

  const std::uint64_t revision = workspace_.revision();
  in_place_.draw();
  if (refresh()) draw_menu();
  const std::optional<Offer> offer = palette_.draw();
  if (offer && refresh()) add_node(*offer);
  if (!palette_.is_open() && std::exchange(waiting_wire_, std::nullopt)) workspace_.preview({});
  if (workspace_.revision() != revision) redraw_in(0);
}

bool Canvas::here(const Presence& presence) const {
  return presence.scene == asset_ && presence.inside == inside_ && !workspace_.looking_back();
}

void Canvas::show_previews() {
  diagram_.end_previews();
  gestures_.show();
  for (const Teammate& teammate : workspace_.teammates()) {
    if (here(teammate.presence)) diagram_.preview(teammate.presence.previews);
  }
  diagram_.preview(workspace_.previews());
}

void Canvas::paint(const Liveness& live) {
  const std::optional<LooseWire> wire = waiting_wire_ ? waiting_wire_ : gestures_.loose_wire();
  const std::optional<Socket> loose = wire ? wire->from.in(diagram_) : std::nullopt;
  if (std::exchange(selected_as_of_, workspace_.selection.version()) != workspace_.selection.version()) {
    selected_.assign(diagram_.cards().size(), false);
    for (const RecordId& id : workspace_.selection.ids()) {
      if (const auto card = diagram_.find(id)) selected_[*card] = true;
    }
  }
  DiagramPainter painter(diagram_, workspace_.camera);
  painter.paint({workspace_.selection, selected_, hover_, gestures_.chosen_wire(), gestures_.lifted_wire(), loose,
                 gestures_.target()},
                live);
  if (diagram_.cards().empty() && !palette_.is_open()) paint_advice();
  paint_company(painter);
  if (loose) {
    const bool snaps = gestures_.target() && !diagram_.is_machine();
    painter.loose_wire(*loose, snaps ? diagram_.anchor(*gestures_.target()) : wire->to,
                       gestures_.refusal().empty() ? 0 : shade::error);
  }
  if (const auto from = gestures_.marquee_from()) paint_marquee(workspace_.camera, *from);
}

void Canvas::draw_comments(bool over) {
  on_comment_ = false;
  if (desk_.comments.pins_hidden || workspace_.looking_back()) return;
  std::map<std::uint32_t, float> counts;
  for (const Thread& thread : desk_.comments.threads()) {
    const RecordId& id = thread.comment->id;
    const auto card = diagram_.find(thread.comment->get(props::pinned_to));
    if (!card || (thread.comment->get(props::resolved) && workspace_.open_thread != id)) continue;
    const ImVec2 middle =
        im(workspace_.camera.to_window(diagram_.cards()[*card].box.min)) - px(4, 4 + 24 * counts[*card]++);
    const ImRect area(middle - px(11, 11), middle + px(11, 11));
    ImGui::GetWindowDrawList()->AddCircleFilled(middle, px(11), shade::warning);
    paint_centered(middle, icon::message_circle, shade::window);
    name_area(fmt::format("pin:{}", thread.comment->get(props::remark)), area.Min, area.Max);
    if (!over || !area.Contains(ImGui::GetMousePos())) continue;
    on_comment_ = true;
    ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    if (ImGui::IsMouseReleased(ImGuiMouseButton_Left))
      workspace_.open_thread = workspace_.open_thread == id ? RecordId() : id;
  }
}

void Canvas::paint_advice() const {
  const Box& area = workspace_.camera.area;
  const ImVec2 middle = im(area.center());
  const bool machine = diagram_.is_machine();
  ImGui::PushFont(nullptr, 30);
  paint_centered(middle - px(0, 38), machine ? icon::circle_dot : icon::workflow, shade::faint);
  ImGui::PopFont();
  {
    const Strong strong;
    paint_centered(middle - px(0, 6), machine ? "No states yet" : "No nodes yet", shade::muted);
  }
  if (!workspace_.editable()) return;
  paint_centered(middle + px(0, 16),
                 machine ? "Double-click to add a state, then drag from its arrow to another."
                         : "Right-click or press A to add a node. Start with an event.",
                 shade::faint);
}

void Canvas::paint_company(DiagramPainter& painter) {
  const Camera& camera = workspace_.camera;
  const auto outline = [&](std::span<const RecordId> ids, ImU32 color, int level, std::string_view who) {
    for (const RecordId& id : ids) {
      const auto index = diagram_.find(id);
      if (!index) continue;
      const Card& card = diagram_.cards()[*index];
      painter.outline(card, color, level);
      if (kit().landmarks && &id == &ids.front()) {
        name_area(fmt::format("held:{}", who), im(camera.to_window(card.box.min)), im(camera.to_window(card.box.max)));
      }
    }
  };
  for (const Highlights::Highlight& lit : workspace_.highlights.lit()) {
    outline(lit.records, ImGui::GetColorU32(shade::of(lit.color), lit.strength(Highlights::Clock::now())), 1,
            lit.agent);
  }
  int level = 0;
  for (const Teammate& teammate : workspace_.teammates()) {
    const Presence& presence = teammate.presence;
    const ImU32 color = shade::of(teammate.color);
    if (const auto state = presence.scene == asset_ ? diagram_.find(presence.inside) : std::nullopt) {
      const ImVec2 at =
          im(camera.to_window(diagram_.cards()[*state].box.min)) + px(6 + 18 * static_cast<float>(level++), -6);
      paint_avatar(at, px(11), teammate.name, color);
    }
    if (!here(presence)) continue;
    outline(presence.selection, color, 1 + level++ % 3, teammate.name);
    for (const auto& [id, keys] : presence.previews) {
      const auto wire = LooseWire::read(id, keys);
      const auto from = wire ? wire->from.in(diagram_) : std::nullopt;
      if (!from) continue;
      painter.loose_wire(*from, wire->to, color);
      const ImVec2 tip = im(camera.to_window(wire->to));
      name_area("wiring:" + teammate.name, tip, tip);
    }
    if (presence.pointer) paint_pointer(im(camera.to_window(*presence.pointer)), teammate.name, color);
  }
  if (const Teammate* leader = workspace_.followed()) {
    ImGui::GetWindowDrawList()->AddRect(im(camera.area.min), im(camera.area.max), shade::of(leader->color), 0, px(4));
    const std::string text = fmt::format("Following {}  ·  Esc stops", leader->name);
    paint_tag(im({camera.area.center().x - text_width(text) / 2, camera.area.min.y + px(8)}), text,
              shade::of(leader->color), shade::window);
  }
}

/// The tooltip for what the pointer rests on.
void Canvas::explain() {
  if (!gestures_.refusal().empty()) return show_tip(gestures_.refusal(), {}, shade::error);
  if (gestures_.busy() || !hover_.on_card() || hover_.part == Part::grip) return;
  const Card& card = diagram_.cards()[hover_.socket.card];
  if (card.resizable()) return;
  const double wait = hovered_at_ + (hover_.part == Part::badge ? 0 : explain_after) - ImGui::GetTime();
  if (wait > 0) return redraw_in(wait + 0.01);
  if (card.form == Card::Form::state) {
    return show_tip(hover_.part == Part::pin ? "Drag to another state to add a transition."
                                             : "Double-click to open the nodes that run in this state.",
                    {}, shade::text);
  }
  if (hover_.part == Part::pin || hover_.part == Part::constant) {
    const graphs::Port& port = diagram_.port(hover_.socket);
    return show_tip(fmt::format("{}: {}", port.label(), graphs::type_text(diagram_.model(), port.type)), port.help,
                    shade::text);
  }
  if (!card.problems.empty()) {
    std::string others;
    for (const std::string& problem : card.problems | std::views::drop(1)) others += problem + '\n';
    return show_tip(card.problems.front(), others, shade::error);
  }
  const graphs::Node& node = diagram_.node(hover_.socket.card);
  if (node.kind != nullptr) show_tip(printable(node.title), node.kind->help, shade::text);
}

}  // namespace troupe::editor
