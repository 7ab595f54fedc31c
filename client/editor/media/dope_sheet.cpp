#include "client/editor/media/dope_sheet.hpp"

#include <imgui_internal.h>

#include "client/editor/kit/widgets.hpp"
#include "client/editor/panels/field_control.hpp"
#include "core/base/text.hpp"

namespace troupe::editor {
namespace {

float row_height() { return ImGui::GetFrameHeight() + px(4); }

void paint_diamond(ImVec2 center, float radius, ImU32 color) {
  ImGui::GetWindowDrawList()->AddQuadFilled(center - ImVec2(0, radius), center + ImVec2(radius, 0),
                                            center + ImVec2(0, radius), center - ImVec2(radius, 0), color);
}

const Keyframe* key_near(const Track& track, double time, double reach) {
  const Keyframe* best = nullptr;
  for (auto key = std::ranges::lower_bound(track.keys, time - reach, {}, &Keyframe::time);
       key != track.keys.end() && key->time <= time + reach; ++key) {
    if (best == nullptr || std::abs(key->time - time) <= std::abs(best->time - time)) best = &*key;
  }
  return best;
}

/// The colour of a teammate who has it selected.
std::optional<Color> held_by_other(const Keying& keying, const RecordId& id) {
  for (const Teammate& teammate : keying.workspace.teammates()) {
    if (teammate.presence.scene == keying.asset.id && std::ranges::contains(teammate.presence.selection, id))
      return teammate.color;
  }
  return std::nullopt;
}

}  // namespace

void DopeSheet::draw(Keying& keying, std::optional<HeldValue>& held, std::string& picked) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 end = ImGui::GetWindowPos() + ImGui::GetWindowSize();
  const float names = std::floor(std::min(px(310), (end.x - corner.x) / 2));
  // With no length of its own there is room after the last key for the next.
  const double length = keying.timeline.length;
  const bool open_ended = keying.asset.get(props::timeline_length) == 0;
  axis.place(corner.x + names, end.x - px(10), open_ended ? std::max(2.0, std::ceil(length * 1.2)) : length);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(corner, end, shade::window);
  list.AddRectFilled(corner, {axis.left(), end.y}, shade::panel);
  list.AddRectFilled({axis.left(), corner.y}, {end.x, corner.y + TimeAxis::ruler_height()}, shade::raised);
  axis.paint_ruler(corner.y, end.y);
  if (!keying.timeline.tracks.empty()) {
    list.AddRectFilled({std::clamp(axis.x_of(length) + 1, axis.left(), end.x), corner.y}, end, IM_COL32(0, 0, 0, 70));
  }
  paint_text(corner + px(10, 3), counted(keying.timeline.tracks.size(), "track"), shade::faint, names);

  ImGui::SetCursorScreenPos({axis.left(), corner.y});
  ImGui::InvisibleButton("ruler", {axis.right() - axis.left(), TimeAxis::ruler_height()});
  name_item("Timeline ruler");
  for (double time = 0; kit().landmarks && axis.x_of(time) < axis.right() && time < 10; time += 0.5) {
    name_area(fmt::format("second:{:g}", time), {axis.x_of(time) - 1, corner.y},
              {axis.x_of(time) + 1, corner.y + px(20)});
  }
  scrubbing_ = ImGui::IsItemActive();
  if (!scrubbing_) tooltip("Drag to scrub, with Ctrl between the marks. The wheel zooms.");
  if (scrubbing_) {
    keying.cue.time = axis.pointer_time();
    redraw_in(0);
  }
  const bool on_ruler = ImGui::IsItemHovered();
  axis.navigate(ImGui::IsWindowHovered(ImGuiHoveredFlags_ChildWindows) && ImGui::GetMousePos().x > axis.left(),
                on_ruler || ImGui::GetIO().KeyCtrl);

  ImGui::SetCursorScreenPos(corner + ImVec2(0, TimeAxis::ruler_height()));
  ImGui::BeginChild("rows", {0, 0}, 0, ImGuiWindowFlags_NoBackground);
  draw_rows(keying, held, picked);
  ImGui::EndChild();
  axis.paint_playhead(keying.cue.time, corner.y, end.y);
}

void DopeSheet::draw_rows(Keying& keying, std::optional<HeldValue>& held, std::string& picked) {
  const std::vector<Track>& tracks = keying.timeline.tracks;
  if (tracks.empty() && keying.subject != nullptr) {
    const ImVec2 size = ImGui::GetWindowSize();
    paint_centered({(axis.left() + axis.right()) / 2, ImGui::GetWindowPos().y + size.y / 2},
                   "Add a track, or drag the object in the preview.", shade::muted);
  }
  const ImVec2 origin = ImGui::GetCursorScreenPos();
  for (std::size_t row = 0; row < tracks.size(); ++row) {
    const ImVec2 at = origin + ImVec2(0, static_cast<float>(row) * row_height());
    if (!ImGui::IsRectVisible(at, at + ImVec2(px(10), row_height()))) continue;
    const WithId id(tracks[row].id.text());
    ImGui::SetCursorScreenPos(at);
    draw_head(keying, tracks[row], held, picked);
    paint_lane(keying, tracks[row], at.y);
  }
  ImGui::SetCursorScreenPos({axis.left(), origin.y});
  const float height = std::max(static_cast<float>(tracks.size()) * row_height(), ImGui::GetWindowHeight() - px(2));
  ImGui::InvisibleButton("lanes", {axis.right() - axis.left(), std::max(height, 1.F)});
  name_item("Timeline keys");
  const Spot spot = ImGui::IsItemHovered() ? spot_at(keying, origin.y) : Spot{};
  if (spot.key != nullptr && !ImGui::IsItemActive())
    tooltip(
        fmt::format("{:g} s: {}", spot.key->time,
                    can_blend(spot.key->value) ? printable(to_text(spot.key->value), 60) : "holds until the next key"));
  if (ImGui::IsItemClicked()) press(keying, spot);
  if (spot.key != nullptr && spot.key->id && ImGui::IsMouseReleased(ImGuiMouseButton_Right)) {
    if (!keying.workspace.selection.contains(spot.key->id)) keying.workspace.selection.set({spot.key->id});
    ImGui::OpenPopup("keys");
  }
  drag(keying);
  sweep(keying, origin.y);
  if (begin_menu("keys")) {
    key_items(keying);
    ImGui::EndPopup();
  }
}

void DopeSheet::draw_head(Keying& keying, const Track& track, std::optional<HeldValue>& held,
                          std::string& picked) const {
  Workspace& workspace = keying.workspace;
  const ImVec2 at = ImGui::GetCursorScreenPos();
  const float side = ImGui::GetFrameHeight();
  const float control = std::floor((axis.left() - at.x) * 0.42F);
  const float room = std::max(px(20), axis.left() - at.x - control - side - px(8));
  const Field* field = keying.field(track);
  const bool lost = field == nullptr || (keying.subject != nullptr && keying.target(track.path) == nullptr);
  const bool free_key = track.property.contains('/');
  const std::string_view property = free_key           ? Text(track.property).substr(track.property.find('/') + 1)
                                    : field != nullptr ? field->label
                                                       : Text(track.property);
  const std::string title = track.path.empty()
                                ? std::string(property)
                                : fmt::format("{} › {}", track.path.substr(track.path.rfind('/') + 1), property);

  if (ImGui::InvisibleButton("name", {room, row_height()},
                             ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight) &&
      track.id) {
    workspace.selection.set({track.id});
    picked = track.path;
    if (ImGui::IsMouseReleased(ImGuiMouseButton_Right)) ImGui::OpenPopup("track");
  }
  name_item(title, "track:");
  tooltip(fmt::format("{}{}{}", title, track.relative ? ", added to the object's own" : "",
                      lost ? ". The object that it is shown on has no such part or property." : ""),
          "Right-click for more");
  ImDrawList& list = *ImGui::GetWindowDrawList();
  if (workspace.selection.contains(track.id) || ImGui::IsItemHovered())
    list.AddRectFilled(at, {axis.left(), at.y + row_height()},
                       workspace.selection.contains(track.id) ? shade::selected : shade::field);
  paint_text(at + px(10, 7), track.relative ? title + " +" : title,
             lost          ? shade::error
             : track.muted ? shade::faint
                           : shade::text,
             room - px(12));
  if (begin_menu("track")) {
    track_items(keying, track);
    ImGui::EndPopup();
  }
  if (field == nullptr) return;

  ImGui::BeginDisabled(!workspace.editable());
  ImGui::SetCursorScreenPos(at + ImVec2(room, px(2)));
  const Json value = keying.value_at(track.path, track.property, keying.cue.time);
  Field shown = *field;
  const std::string name = "value:" + title;
  shown.label = name;
  shown.multiline = false;
  if (track.relative) shown.range = {};
  if (shown.type == ValueType::points)
    shown = {.type = ValueType::data,
             .label = name,
             .initial = JsonArray(),
             .shape = {[](const Json& list_of) { return !read(&list_of, props::points).empty(); },
                       "a list of [x, y] pairs"}};
  if (auto edit = field_control(keying.desk, shown, {value}, control)) {
    held = {track.path, track.property, std::move(edit->value)};
    redraw_in(0);
  }
  ImGui::SetCursorScreenPos({axis.left() - side - px(4), at.y + px(2)});
  const Keyframe* here = key_near(track, keying.cue.time, same_moment);
  if (icon_button(here != nullptr ? icon::diamond_minus : icon::diamond_plus,
                  here != nullptr ? "Delete the key at the playhead" : "Add a key at the playhead",
                  {.color = here != nullptr ? shade::warning : shade::muted})) {
    if (here != nullptr) {
      workspace.run(plan_of({{"command", "delete"}, {"ids", JsonArray{Json(here->id.text())}}}));
    } else {
      keying.set_key(track.path, track.property, keying.cue.time, value);
    }
  }
  name_item(title, "key:");
  ImGui::EndDisabled();
}

void DopeSheet::paint_lane(Keying& keying, const Track& track, float top) const {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const float bottom = top + row_height();
  const float middle = std::floor((top + bottom) / 2);
  list.AddRectFilled({ImGui::GetWindowPos().x, bottom - 1}, {axis.right(), bottom}, shade::field);
  list.PushClipRect({axis.left(), top}, {axis.right() + px(10), bottom}, true);
  const std::size_t first = track.keys.empty() ? 0 : track.key_at(axis.time_at(axis.left() - px(8)));
  float last_x = -FLT_MAX;
  for (std::size_t i = first; i < track.keys.size(); ++i) {
    const Keyframe& key = track.keys[i];
    const float x = axis.x_of(key.time) + 0.5F;
    if (x > axis.right() + px(8)) break;
    const bool chosen = keying.workspace.selection.contains(key.id);
    if (i + 1 < track.keys.size() && can_blend(key.value) && key.value != track.keys[i + 1].value) {
      const float next = axis.x_of(track.keys[i + 1].time);
      if (next - x > px(16))
        paint_easing(key.easing, {x, middle + px(7)}, {next, middle - px(7)},
                     shade::with_alpha(shade::accent, track.muted ? 60 : 150));
    }
    if (std::exchange(last_x, x) == x && !chosen) continue;
    const auto other = held_by_other(keying, key.id);
    paint_diamond({x, middle}, px(8), other ? shade::of(*other) : shade::window);
    paint_diamond({x, middle}, px(6), chosen ? shade::warning : track.muted ? shade::faint : shade::text);
    if (kit().landmarks)
      name_area(fmt::format("keyframe:{}{}@{:g}", track.path.empty() ? "" : track.path + "/", track.property, key.time),
                {x - 3, middle - 3}, {x + 3, middle + 3});
  }
  list.PopClipRect();
}

DopeSheet::Spot DopeSheet::spot_at(const Keying& keying, float top) const {
  const ImVec2 pointer = ImGui::GetMousePos();
  const auto row = static_cast<std::size_t>(std::max(0.F, pointer.y - top) / row_height());
  if (row >= keying.timeline.tracks.size()) return {};
  const Track& track = keying.timeline.tracks[row];
  return {&track, key_near(track, axis.time_at(pointer.x), axis.time_at(px(8)) - axis.time_at(0))};
}

void DopeSheet::press(Keying& keying, const Spot& spot) {
  Workspace& workspace = keying.workspace;
  const bool adding = ImGui::GetIO().KeyShift;
  if (ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left) && !adding && spot.track != nullptr) {
    const double time = keying.cue.time = spot.key != nullptr ? spot.key->time : axis.pointer_time();
    if (spot.key == nullptr && workspace.editable())
      keying.set_key(spot.track->path, spot.track->property, time,
                     keying.value_at(spot.track->path, spot.track->property, time));
    return;
  }
  if (spot.key == nullptr || !spot.key->id) {
    swept_from_ = ImGui::GetMousePos();
    kept_ = adding ? workspace.selection.ids() : std::vector<RecordId>();
    return;
  }
  if (adding) return workspace.selection.toggle(spot.key->id);
  if (!workspace.selection.contains(spot.key->id)) workspace.selection.set({spot.key->id});
  if (!workspace.editable()) return;
  drag_ = {.grabbed = spot.key->time, .pointer = axis.time_at(ImGui::GetMousePos().x)};
  for (const Track& track : keying.timeline.tracks) {
    for (const Keyframe& key : track.keys) {
      if (workspace.selection.contains(key.id)) drag_->keys.emplace_back(key.id, key.time);
    }
  }
}

void DopeSheet::drag(Keying& keying) {
  if (!drag_) return;
  Workspace& workspace = keying.workspace;
  if (ImGui::IsMouseDragging(ImGuiMouseButton_Left, px(3))) {
    const auto [earliest, latest] = std::ranges::minmax(drag_->keys | std::views::values);
    const double wanted = axis.snapped(drag_->grabbed + axis.time_at(ImGui::GetMousePos().x) - drag_->pointer);
    const double shift = std::clamp(wanted - drag_->grabbed, -earliest, props::seconds_range.max - latest);
    Previews previews;
    for (const auto& [id, time] : drag_->keys) previews[id][props::key_time.key] = tidy(time + shift);
    if (previews != workspace.previews()) redraw_in(0);
    workspace.preview(std::move(previews));
  }
  if (ImGui::IsMouseDown(ImGuiMouseButton_Left)) return;
  drag_.reset();
  // A key that is dropped on another takes its place.
  JsonObject times;
  JsonArray covered;
  for (const Track& track : keying.timeline.tracks) {
    for (const Keyframe& key : track.keys) {
      const auto moved = workspace.previews().find(key.id);
      if (moved == workspace.previews().end()) continue;
      times[key.id.text()] = moved->second;
      for (auto other = std::ranges::lower_bound(track.keys, key.time - same_moment, {}, &Keyframe::time);
           other != track.keys.end() && other->time <= key.time + same_moment; ++other) {
        if (!workspace.previews().contains(other->id)) covered.emplace_back(other->id.text());
      }
    }
  }
  if (times.empty()) return workspace.preview({});
  const std::string label = "Move " + counted(times.size(), "key");
  JsonArray steps;
  steps.push_back(JsonObject{{"command", "set_each"}, {"values", std::move(times)}});
  if (!covered.empty()) steps.push_back(JsonObject{{"command", "delete"}, {"ids", std::move(covered)}});
  workspace.land(JsonObject{{"label", label}, {"steps", std::move(steps)}});
}

void DopeSheet::sweep(Keying& keying, float top) {
  if (!swept_from_) return;
  const ImRect box(ImMin(*swept_from_, ImGui::GetMousePos()), ImMax(*swept_from_, ImGui::GetMousePos()));
  ImGui::GetWindowDrawList()->AddRectFilled(box.Min, box.Max, shade::selected);
  std::vector<RecordId> chosen = kept_;
  float middle = top + row_height() / 2;
  for (const Track& track : keying.timeline.tracks) {
    for (const Keyframe& key : track.keys) {
      if (key.id && box.ContainsWithPad({axis.x_of(key.time), middle}, px(4, 4))) chosen.push_back(key.id);
    }
    middle += row_height();
  }
  keying.workspace.selection.set(std::move(chosen));
  if (!ImGui::IsMouseDown(ImGuiMouseButton_Left)) swept_from_.reset();
}

bool DopeSheet::cancel(Workspace& workspace) {
  const bool busy = drag_ || swept_from_;
  if (drag_) workspace.preview({});
  drag_.reset();
  swept_from_.reset();
  return busy;
}

}  // namespace troupe::editor
