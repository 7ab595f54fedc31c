// Edits the points of a path, and their handles.
#include <imgui_internal.h>

#include "client/editor/art/vector_view.hpp"
#include "client/editor/kit/widgets.hpp"
#include "client/editor/panels/actions.hpp"
#include "core/schema/art_properties.hpp"

namespace troupe::editor {
namespace {

/// The path that is selected, or whose points are.
const Record* chosen_path(const VectorView& view) {
  const std::vector<RecordId>& ids = view.workspace.selection.ids();
  const Record* record = ids.empty() ? nullptr : view.workspace.model().find_live(ids.back());
  if (record != nullptr && record->is("pathpoint")) record = record->parent;
  const bool path = record != nullptr && record->is("vectorshape") && record->get(props::form) == "path";
  return path && record->home() == &view.art && !is_locked_shape(*record) ? record : nullptr;
}

Json stored(Vec2 point) { return to_json(art::rounded(point)); }

/// The keys that give a point another type, with handles to suit it.
JsonObject typed_keys(const art::Contour& contour, std::size_t index, Text type) {
  const art::Anchor& anchor = contour.anchors[index];
  const std::size_t count = contour.anchors.size();
  const Vec2 before = contour.anchors[index > 0 ? index - 1 : contour.closed ? count - 1 : 0].at;
  const Vec2 after = contour.anchors[index + 1 < count ? index + 1 : contour.closed ? 0 : index].at;
  const bool bare = anchor.in == anchor.out;
  const Vec2 along = bare ? after - before : anchor.out - anchor.in;
  const Vec2 unit = along / std::max(length(along), 1e-9);
  double in = anchor.in == Vec2{} ? length(anchor.at - before) / 3 : length(anchor.in);
  double out = anchor.out == Vec2{} ? length(after - anchor.at) / 3 : length(anchor.out);
  if (type == "symmetric") in = out = (in + out) / 2;
  if (type == "corner") in = out = 0;
  return {{props::point_type.key, type},
          {props::handle_in.key, stored(unit * -in)},
          {props::handle_out.key, stored(unit * out)}};
}

class PointsTool : public VectorTool {
 public:
  void update(const VectorView& view) override {
    const Record* path = chosen_path(view);
    if (!busy()) {
      if (!view.canvas.hovered() || !ImGui::IsMouseClicked(ImGuiMouseButton_Left)) return;
      if (path != nullptr && view.workspace.editable() && press(view, *path)) return;
      const Record* shape = view.shape_at(view.canvas.pointer(), true);
      return view.workspace.selection.set(shape != nullptr ? std::vector{shape->id} : std::vector<RecordId>());
    }
    const Record* point = view.workspace.model().find_live(held_);
    if (point != nullptr && path != nullptr && ImGui::IsMousePosValid() &&
        ImGui::IsMouseDragPastThreshold(ImGuiMouseButton_Left, px(3)))
      drag(view, *path, *point);
    if (ImGui::IsMouseDown(ImGuiMouseButton_Left)) return;
    view.workspace.commit_previews(handle_ == nullptr ? "Move" : "Bend");
    held_ = {};
    guides.clear();
  }

  void draw_options(const VectorView& view) override {
    const Record* path = chosen_path(view);
    if (path == nullptr) return action_button(view.desk, "Make it a path");
    const Record* point = view.workspace.model().find_live(view.workspace.selection.ids().back());
    ImGui::BeginDisabled(point == path || !view.workspace.editable());
    constexpr std::array glyphs{icon::chevron_up, icon::spline, icon::git_commit_horizontal};
    for (const auto& [type, glyph] : std::views::zip(props::point_types, glyphs)) {
      if (tool_button(glyph, capitalized(type) + " point", point != path && point->get(props::point_type) == type))
        set_type(view, *path, type);
    }
    ImGui::EndDisabled();
    const bool open =
        std::ranges::any_of(path->children, [](const Record* one) { return one->get(props::open_contour); });
    if (!icon_button(open ? icon::circle : icon::circle_dashed, open ? "Close the path" : "Open the path",
                     {.enabled = view.workspace.editable()}))
      return;
    JsonObject each;
    for (const Record* one : path->children) each[one->id.text()] = JsonObject{{props::open_contour.key, !open}};
    view.workspace.run(
        plan_of({{"command", "set_each"}, {"values", std::move(each)}}, open ? "Close the path" : "Open the path"));
  }

  void paint(const VectorView& view) const override {
    const Record* path = chosen_path(view);
    if (path == nullptr) return;
    const art::Outline outline = art::transformed(view.outline_of(*path), view.place_of(*path));
    view.paint_outline(outline, {}, shade::accent);
    for (std::size_t number = 0;
         const art::Anchor& anchor : outline | std::views::transform(&art::Contour::anchors) | std::views::join) {
      const bool chosen = view.workspace.selection.contains(anchor.id);
      for (const auto& [handle, side] : {std::pair(anchor.in, "in"), std::pair(anchor.out, "out")}) {
        if (!chosen || handle == Vec2{}) continue;
        ImGui::GetWindowDrawList()->AddLine(view.canvas.to_window(anchor.at), view.canvas.to_window(anchor.at + handle),
                                            shade::accent);
        view.paint_dot(anchor.at + handle, true, false, fmt::format("{}:{}", side, number));
      }
      view.paint_dot(anchor.at, false, chosen, fmt::format("point:{}", number++));
    }
  }

  bool busy() const override { return static_cast<bool>(held_); }

 private:
  /// False if it was on nothing of the path.
  bool press(const VectorView& view, const Record& path) {
    Selection& selection = view.workspace.selection;
    const Transform place = view.place_of(path);
    const art::Outline outline = view.outline_of(path);
    for (const art::Anchor& anchor : outline | std::views::transform(&art::Contour::anchors) | std::views::join) {
      const auto on = [&](Vec2 handle) {
        return selection.contains(anchor.id) && handle != Vec2{} && view.near(place.point(anchor.at + handle));
      };
      handle_ = on(anchor.in) ? &props::handle_in : on(anchor.out) ? &props::handle_out : nullptr;
      if (handle_ == nullptr && !view.near(place.point(anchor.at))) continue;
      if (handle_ == nullptr && ImGui::GetIO().KeyShift && !selection.contains(path.id))
        return selection.toggle(anchor.id), true;
      if (!selection.contains(anchor.id)) selection.set({anchor.id});
      if (handle_ == nullptr && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left))
        return set_type(view, path, anchor.in == anchor.out ? "smooth" : "corner"), true;
      held_ = anchor.id;
      return true;
    }
    const art::Spot spot = art::nearest_spot(art::transformed(outline, place), view.canvas.pointer());
    if (spot.distance * view.workspace.camera.zoom > px(5)) return false;
    if (ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) insert(view, path, outline[spot.contour], spot);
    return true;
  }

  void drag(const VectorView& view, const Record& path, const Record& point) {
    const auto inward = view.place_of(path).inverse();
    if (!inward) return;
    const Vec2 way = inward->point(view.snapped_pointer(guides, std::array{&path})) - point.get(props::point_at);
    Previews previews;
    if (handle_ == nullptr) {
      for (const Record* moved : path.children) {
        if (view.workspace.selection.contains(moved->id))
          previews[moved->id][props::point_at.key] = stored(moved->get(props::point_at) + way);
      }
      return view.workspace.preview(std::move(previews));
    }
    const Property<Vec2>& other = handle_ == &props::handle_in ? props::handle_out : props::handle_in;
    const Text type = ImGui::GetIO().KeyAlt ? "corner" : point.get(props::point_type);
    JsonObject& keys = previews[point.id] = {{handle_->key, stored(way)}, {props::point_type.key, type}};
    if (type != "corner" && way != Vec2{})
      keys[other.key] = stored(way * (type == "smooth" ? -length(point.get(other)) / length(way) : -1));
    view.workspace.preview(std::move(previews));
  }

  static void set_type(const VectorView& view, const Record& path, Text type) {
    JsonObject each;
    for (const art::Contour& contour : view.outline_of(path)) {
      for (std::size_t index = 0; index < contour.anchors.size(); ++index) {
        if (const RecordId& id = contour.anchors[index].id; view.workspace.selection.contains(id))
          each[id.text()] = typed_keys(contour, index, type);
      }
    }
    view.workspace.run(
        plan_of({{"command", "set_each"}, {"values", std::move(each)}}, fmt::format("Make a {} point", type)));
  }

  /// The path keeps its shape.
  static void insert(const VectorView& view, const Record& path, const art::Contour& contour, const art::Spot& spot) {
    const art::Curve curve = contour.curve(spot.curve);
    const auto [first, second] = curve.split(spot.share);
    const Record& before = *view.workspace.model().find(contour.anchors[spot.curve].id);
    const RecordId& after = contour.anchors[(spot.curve + 1) % contour.anchors.size()].id;
    const Vec2 at = first.points[3];
    JsonObject values{{props::point_at.key, stored(at)},
                      {props::contour.key, before.get(props::contour)},
                      {props::open_contour.key, !contour.closed}};
    JsonArray steps;
    if (!curve.straight()) {
      values[props::point_type.key] = "smooth";
      values[props::handle_in.key] = stored(first.points[2] - at);
      values[props::handle_out.key] = stored(second.points[1] - at);
      const auto shortened = [&](const RecordId& id, Text key, Vec2 handle) {
        JsonObject keys{{key, stored(handle)}};
        if (view.workspace.model().find(id)->get(props::point_type) == "symmetric")
          keys[props::point_type.key] = "smooth";
        steps.emplace_back(JsonObject{{"command", "set"}, {"id", id.text()}, {"values", std::move(keys)}});
      };
      shortened(before.id, props::handle_out.key, first.points[1] - first.points[0]);
      shortened(after, props::handle_in.key, second.points[2] - second.points[3]);
    }
    steps.emplace_back(JsonObject{{"command", "create"},
                                  {"as", "$point"},
                                  {"kind", "pathpoint"},
                                  {"parent", path.id.text()},
                                  {"values", std::move(values)}});
    if (spot.curve + 1 < contour.anchors.size())
      steps.emplace_back(
          JsonObject{{"command", "move"}, {"id", "$point"}, {"parent", path.id.text()}, {"before", after.text()}});
    view.workspace.run(JsonObject{{"label", "Add a point"}, {"steps", std::move(steps)}});
  }

  RecordId held_;
  /// Null while the point itself is held.
  const Property<Vec2>* handle_ = nullptr;
};

}  // namespace

std::unique_ptr<VectorTool> path_points_tool() { return std::make_unique<PointsTool>(); }

}  // namespace troupe::editor
