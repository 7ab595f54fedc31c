#include "client/editor/tabs/texture/tools.hpp"

#include "client/editor/kit/widgets.hpp"
#include "core/commands/assets/slicing.hpp"
#include "core/commands/placement.hpp"
#include "core/commands/step.hpp"
#include "core/scene/polygon.hpp"
#include "core/schema/asset_properties.hpp"

namespace troupe::editor {
namespace {

/// How near the pointer must be to a handle, in the interface's units.
constexpr float reach = 7;

Vec2 rounded(Vec2 point) { return {std::round(point.x), std::round(point.y)}; }
/// To half a pixel, or with Ctrl to a hundredth.
Vec2 snapped(Vec2 point) {
  const double steps = ImGui::GetIO().KeyCtrl ? 100 : 2;
  return tidy(rounded(point * steps) / steps);
}
double limited(double value, double least, double most) { return std::max(least, std::min(value, most)); }
Vec2 limited(Vec2 point, const Box& box) {
  return {limited(point.x, box.min.x, box.max.x), limited(point.y, box.min.y, box.max.y)};
}

/// The frames shifted together, as far as the image lets them.
Previews shifted(const TextureSheet& sheet, Vec2 wanted) {
  Box all;
  for (const Record* frame : sheet.chosen) all.add(area_of_frame(*frame));
  const Vec2 room = sheet.area(sheet.texture).max - all.max;
  const Vec2 shift = limited(wanted, {-all.min, {std::max(0.0, room.x), std::max(0.0, room.y)}});
  Previews previews;
  for (const Record* frame : sheet.chosen) {
    previews[frame->id][props::frame_at.key] = to_json(area_of_frame(*frame).min + shift);
  }
  return previews;
}

std::string_view verb_of(TextureTool tool) {
  return tool == TextureTool::pivot        ? "Move the pivot of"
         : tool == TextureTool::nine_slice ? "Set the nine-slice of"
         : tool == TextureTool::sort_line  ? "Move the sort line of"
         : tool == TextureTool::outline    ? "Edit the outline of"
                                           : "Resize";
}

}  // namespace

Json points_json(std::span<const Vec2> points) {
  JsonArray list;
  for (const Vec2 point : points) list.push_back(to_json(tidy(point)));
  return list;
}

void set_on(Workspace& workspace, const std::vector<const Record*>& records, const JsonObject& values,
            std::string_view verb) {
  JsonObject each;
  for (const Record* record : records) each[record->id.text()] = values;
  workspace.run(
      plan_of({{"command", "set_each"}, {"values", std::move(each)}}, fmt::format("{} {}", verb, subject(records))));
}

std::vector<TextureGestures::Handle> TextureGestures::handles(const TextureSheet& sheet) const {
  const Record& record = *sheet.subjects.back();
  const Box box = tool == TextureTool::frames ? sheet.area(record) : sheet.extent(record);
  const Picture picture = sheet.picture(record);
  const Vec2 pivot = box.min + box.size() * picture.pivot;
  std::vector<Handle> all;
  const auto across = [&](std::string name, double y, Vec2 sides) {
    all.push_back({std::move(name), {box.min.x, y}, {box.max.x, y}, sides});
  };
  if (tool == TextureTool::frames && sheet.chosen.size() == 1 &&
      std::max(box.size().x, box.size().y) * canvas_.camera().zoom > px(4 * reach)) {
    constexpr std::pair<std::string_view, Vec2> grips[] = {
        {"top-left", {-1, -1}}, {"top-right", {1, -1}}, {"bottom-right", {1, 1}}, {"bottom-left", {-1, 1}},
        {"top", {0, -1}},       {"right", {1, 0}},      {"bottom", {0, 1}},       {"left", {-1, 0}}};
    for (const auto& [name, sides] : grips) {
      const Vec2 at = box.center() + box.size() * sides / 2;
      all.push_back({std::string(name), at, at, sides});
    }
  }
  if (tool == TextureTool::pivot) all.push_back({"pivot", pivot, pivot});
  if (tool == TextureTool::sort_line) across("sort-line", pivot.y + picture.sort_line, {0, 1});
  if (tool == TextureTool::nine_slice) {
    const Box middle{box.min + picture.slice_start, box.max - picture.slice_end};
    all.push_back({"left", {middle.min.x, box.min.y}, {middle.min.x, box.max.y}, {-1, 0}});
    all.push_back({"right", {middle.max.x, box.min.y}, {middle.max.x, box.max.y}, {1, 0}});
    across("top", middle.min.y, {0, -1});
    across("bottom", middle.max.y, {0, 1});
  }
  const std::vector<Vec2> corners =
      tool == TextureTool::outline && !corners_ ? sheet.outline(record) : std::vector<Vec2>();
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Vec2 at = box.min + corners[i];
    const Vec2 next = box.min + corners[(i + 1) % corners.size()];
    all.push_back({fmt::format("corner {}", i + 1), at, at, {}, i});
    if (length(next - at) * canvas_.camera().zoom < px(4 * reach)) continue;
    all.push_back({fmt::format("edge {}", i + 1), (at + next) / 2, (at + next) / 2, {}, i + 1, true});
  }
  return all;
}

std::optional<TextureGestures::Handle> TextureGestures::handle_at_pointer(const TextureSheet& sheet) const {
  std::optional<Handle> nearest;
  if (!workspace_.editable()) return nearest;
  double least = px(reach) / canvas_.camera().zoom;
  for (Handle& handle : handles(sheet)) {
    const double distance = length(canvas_.pointer() - limited(canvas_.pointer(), {handle.from, handle.to}));
    if (distance >= least) continue;
    least = distance;
    nearest = std::move(handle);
  }
  return nearest;
}

JsonObject TextureGestures::dragged_values(const TextureSheet& sheet, const Handle& handle) const {
  const Record& record = *sheet.subjects.back();
  const Box box = sheet.extent(record);
  const Picture picture = sheet.picture(record);
  const Vec2 size = box.size();
  const Vec2 inside = canvas_.pointer() - box.min;
  if (tool == TextureTool::pivot) {
    const Vec2 at = snapped(inside);
    return {
        {props::picture_pivot.key, to_json(tidy(limited({at.x / size.x, at.y / size.y}, Box{{}, {}}.grown(1000))))}};
  }
  if (tool == TextureTool::sort_line) {
    return {{props::sort_line.key, tidy(limited(std::round(inside.y) - size.y * picture.pivot.y, -1e6, 1e6))}};
  }
  if (tool == TextureTool::outline) {
    std::vector<Vec2> corners = record.get(props::outline);
    const auto place = corners.begin() + static_cast<std::ptrdiff_t>(std::min(handle.corner, corners.size()));
    if (handle.inserts || place == corners.end()) {
      corners.insert(place, snapped(inside));
    } else {
      *place = snapped(inside);
    }
    return {{props::outline.key, points_json(corners)}};
  }
  // Each side stops a pixel short of the one that faces it.
  const auto pulled = [&](Box inner, Vec2 to, Vec2 most) {
    if (handle.sides.x < 0) inner.min.x = limited(to.x, 0, inner.max.x - 1);
    if (handle.sides.y < 0) inner.min.y = limited(to.y, 0, inner.max.y - 1);
    if (handle.sides.x > 0) inner.max.x = limited(to.x, inner.min.x + 1, most.x);
    if (handle.sides.y > 0) inner.max.y = limited(to.y, inner.min.y + 1, most.y);
    return inner;
  };
  if (tool == TextureTool::nine_slice) {
    const Box middle = pulled({picture.slice_start, size - picture.slice_end}, rounded(inside), size);
    if (handle.sides.x + handle.sides.y < 0) return {{props::slice_start.key, to_json(middle.min)}};
    return {{props::slice_end.key, to_json(limited(size - middle.max, {{}, size}))}};
  }
  const Box area = pulled(area_of_frame(record), rounded(canvas_.pointer()), sheet.area(sheet.texture).max);
  return {{props::frame_at.key, to_json(area.min)}, {props::frame_size.key, to_json(area.size())}};
}

Box TextureGestures::drawn_box(const TextureSheet& sheet, const Drag& drag) const {
  Box box;
  for (const Vec2 corner : {drag.from, canvas_.pointer()}) {
    box.add(drag.does == Drag::Does::draw ? limited(rounded(corner), sheet.area(sheet.texture)) : corner);
  }
  return box;
}

void TextureGestures::update(const TextureSheet& sheet) {
  if (tool == TextureTool::grid) return;
  if (drag_ && ImGui::IsKeyPressed(ImGuiKey_Escape, false)) return cancel();
  if (drag_ && ImGui::IsMouseDown(ImGuiMouseButton_Left)) return hold(sheet);
  if (drag_) return release(sheet, *std::exchange(drag_, std::nullopt));
  if (!canvas_.hovered()) return;
  if (const auto handle = handle_at_pointer(sheet)) {
    const Vec2 sides = handle->sides;
    ImGui::SetMouseCursor(sides == Vec2{}      ? ImGuiMouseCursor_Hand
                          : sides.x == 0       ? ImGuiMouseCursor_ResizeNS
                          : sides.y == 0       ? ImGuiMouseCursor_ResizeEW
                          : sides.x == sides.y ? ImGuiMouseCursor_ResizeNWSE
                                               : ImGuiMouseCursor_ResizeNESW);
  }
  if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) corners_ ? lay_corner(sheet) : press(sheet);
}

void TextureGestures::press(const TextureSheet& sheet) {
  using Does = Drag::Does;
  const ImGuiIO& io = ImGui::GetIO();
  picked_.reset();
  if (auto handle = handle_at_pointer(sheet)) {
    if (tool == TextureTool::outline && !handle->inserts) {
      if (ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) return remove_corner(sheet, handle->corner);
      picked_ = {sheet.subjects.back()->id, handle->corner};
    }
    drag_ = {Does::handle, canvas_.pointer(), std::move(*handle)};
    return;
  }
  const Record* frame = sheet.frame_at(canvas_.pointer());
  const bool shaping = tool == TextureTool::frames && workspace_.editable() && !io.KeyShift && !io.KeyCtrl;
  const Does does = !shaping ? Does::marquee : frame == nullptr || io.KeyAlt ? Does::draw : Does::move;
  if (does == Does::move && !workspace_.selection.contains(frame->id)) workspace_.selection.set({frame->id});
  drag_ = {does, canvas_.pointer(), {}, frame != nullptr ? frame->id : RecordId()};
}

void TextureGestures::hold(const TextureSheet& sheet) {
  drag_->moved = drag_->moved || ImGui::IsMouseDragging(ImGuiMouseButton_Left, px(3));
  if (!drag_->moved || !ImGui::IsMousePosValid()) return;
  if (drag_->does == Drag::Does::move) workspace_.preview(shifted(sheet, rounded(canvas_.pointer() - drag_->from)));
  if (drag_->does != Drag::Does::handle) return;
  // A teammate may have deleted the frame.
  if (tool == TextureTool::frames && sheet.chosen.empty()) return cancel();
  const JsonObject values = dragged_values(sheet, drag_->handle);
  Previews previews;
  for (const Record* record : sheet.subjects) {
    if (tool != TextureTool::outline || record == sheet.subjects.back()) previews[record->id] = values;
  }
  workspace_.preview(std::move(previews));
}

void TextureGestures::release(const TextureSheet& sheet, const Drag& drag) {
  using Does = Drag::Does;
  const bool adding = ImGui::GetIO().KeyShift || ImGui::GetIO().KeyCtrl;
  if (drag.does == Does::handle) return workspace_.commit_previews(verb_of(tool));
  std::vector<RecordId> ids;
  for (const Record* frame : adding ? sheet.chosen : Records()) ids.push_back(frame->id);
  if (!drag.moved) {
    if (drag.pressed && std::erase(ids, drag.pressed) == 0) ids.push_back(drag.pressed);
    return workspace_.selection.set(std::move(ids));
  }
  if (drag.does == Does::move) return workspace_.commit_previews("Move");
  const Box box = drawn_box(sheet, drag);
  if (drag.does == Does::marquee) {
    for (const Record* frame : sheet.frames) {
      if (sheet.area(*frame).overlaps(box)) ids.push_back(frame->id);
    }
    return workspace_.selection.set(std::move(ids));
  }
  if (box.size().x < 1 || box.size().y < 1) return;
  const std::string name = fmt::format("{} {}", sheet.texture.title(), sheet.frames.size() + 1);
  const JsonObject values{{props::frame_at.key, to_json(box.min)}, {props::frame_size.key, to_json(box.size())}};
  workspace_.run(plan_of({{"command", "create"},
                          {"kind", "frame"},
                          {"parent", sheet.texture.id.text()},
                          {"name", FreeNames(sheet.texture.children).take(name)},
                          {"values", values}}));
}

void TextureGestures::begin_outline() {
  cancel();
  corners_.emplace();
}

void TextureGestures::lay_corner(const TextureSheet& sheet) {
  const auto near = [&](Vec2 corner) { return length(corner - canvas_.pointer()) * canvas_.camera().zoom < px(reach); };
  if (corners_->size() >= 3 && (near(corners_->front()) || near(corners_->back()))) return finish_outline(sheet);
  const Vec2 corner = snapped(canvas_.pointer());
  if (!std::ranges::contains(*corners_, corner)) corners_->push_back(corner);
}

void TextureGestures::finish_outline(const TextureSheet& sheet) {
  std::vector<Vec2> corners = *std::exchange(corners_, std::nullopt);
  if (corners.size() < 3) return workspace_.log.add(Level::info, "An outline needs three corners.");
  if (signed_area(corners) < 0) std::ranges::reverse(corners);
  for (Vec2& corner : corners) corner = corner - sheet.extent(*sheet.subjects.back()).min;
  set_on(workspace_, sheet.subjects, {{props::outline.key, points_json(corners)}}, "Draw the outline of");
}

void TextureGestures::remove_corner(const TextureSheet& sheet, std::size_t corner) {
  picked_.reset();
  std::vector<Vec2> corners = sheet.subjects.back()->get(props::outline);
  if (corners.size() <= 3) return workspace_.log.add(Level::info, "An outline needs three corners. Clear removes it.");
  if (corner >= corners.size()) return;
  corners.erase(corners.begin() + static_cast<std::ptrdiff_t>(corner));
  set_on(workspace_, {sheet.subjects.back()}, {{props::outline.key, points_json(corners)}}, verb_of(tool));
}

void TextureGestures::cancel() {
  if (std::exchange(drag_, std::nullopt)) workspace_.preview({});
  corners_.reset();
  picked_.reset();
}

bool TextureGestures::take_keys(const TextureSheet& sheet) {
  const auto pressed = [](ImGuiKeyChord keys) { return ImGui::IsKeyChordPressed(keys); };
  const bool erasing = pressed(ImGuiKey_Delete) || pressed(ImGuiKey_Backspace);
  if (corners_) {
    if (erasing && !corners_->empty()) corners_->pop_back();
    if (pressed(ImGuiKey_Enter)) finish_outline(sheet);
    if (pressed(ImGuiKey_Escape)) cancel();
    return erasing || !corners_;
  }
  if (erasing && picked_ && picked_->first == sheet.subjects.back()->id) {
    remove_corner(sheet, picked_->second);
    return true;
  }
  if (pressed(ImGuiMod_Ctrl | ImGuiKey_A)) {
    workspace_.selection.set(std::ranges::to<std::vector>(sheet.frames | std::views::transform(&Record::id)));
    return true;
  }
  const auto axis = [](ImGuiKey less, ImGuiKey more) {
    return 1.0 * ImGui::IsKeyPressed(more) - ImGui::IsKeyPressed(less);
  };
  const Vec2 step{axis(ImGuiKey_LeftArrow, ImGuiKey_RightArrow), axis(ImGuiKey_UpArrow, ImGuiKey_DownArrow)};
  if (step == Vec2{} || tool != TextureTool::frames || sheet.chosen.empty() || !workspace_.editable()) return false;
  workspace_.preview(shifted(sheet, step * (ImGui::GetIO().KeyShift ? 10 : 1)));
  workspace_.commit_previews("Move");
  return true;
}

}  // namespace troupe::editor
