#include "client/editor/view/points_tools.hpp"

#include "client/editor/kit/widgets.hpp"
#include "client/editor/panels/actions.hpp"
#include "client/editor/project/edits.hpp"
#include "client/editor/view/aids.hpp"
#include "client/editor/view/overlay.hpp"

namespace troupe::editor {
namespace {

/// So that a sketch still fits presence.
constexpr std::size_t most_shared_points = 400;

Vec2 pointer_in(const Camera& camera) { return camera.to_scene(vec(ImGui::GetMousePos())); }
Vec2 whole(Vec2 point) { return {std::round(point.x), std::round(point.y)}; }
double grab_reach(const Camera& camera) { return px(7) / camera.zoom; }

/// A point also lines up with the other points of its path.
Snapper snapper_with(Desk& desk, const Path& path, const PointSet& moved, std::span<const Item* const> left_out) {
  Snapper snapper = snapper_for(desk, left_out);
  for (std::size_t i = 0; i < path.points.size() && chosen(desk, Choice::snap_to_objects); ++i) {
    if (!moved.contains(i)) snapper.neighbours.push_back({path.at(i), path.at(i)});
  }
  return snapper;
}

Vec2 snapped(Desk& desk, const Snapper& snapper, Vec2 point) {
  if (snapping_suspended()) return point;
  Snap snap = snapper.snap(point);
  desk.aids->guides = std::move(snap.guides);
  return tidy(point + snap.shift);
}

void paint_point(const Camera& camera, Vec2 point, bool lit) {
  const ImVec2 at = im(camera.to_window(point));
  ImGui::GetWindowDrawList()->AddCircleFilled(at, px(lit ? 6 : 5), lit ? IM_COL32_WHITE : shade::primary, 12);
  ImGui::GetWindowDrawList()->AddCircleFilled(at, px(lit ? 4 : 3), lit ? shade::primary : IM_COL32_WHITE, 12);
}

class SketchTool : public Tool {
 public:
  explicit SketchTool(Desk& desk) : desk_(desk), workspace_(desk.workspace), sketch_(desk.aids->sketch) {}

  bool active() override { return sketch_.has_value(); }
  bool busy() const override { return false; }
  void cancel() override { end_sketch(desk_); }
  bool escape() override {
    cancel();
    return true;
  }

  void draw_strip() override {
    if (!sketch_) return;
    const bool enough = sketch_->points.size() >= sketch_->fewest();
    const bool finished = button("Finish", {Tone::primary, icon::check, 0, enough});
    tooltip("Finish", "Enter");
    ImGui::SameLine(0, px(4));
    const bool cancelled = button("Cancel");
    tooltip("Cancel", "Esc");
    ImGui::SameLine(0, px(10));
    label("Click to add points. Backspace takes one back.", shade::muted);
    if (finished) finish();
    if (cancelled) cancel();
  }

  void update(bool hovered) override {
    if (!sketch_) return;
    std::vector<Vec2>& points = sketch_->points;
    next_.reset();
    if (hovered) {
      const Vec2 pointer = whole(pointer_in(workspace_.camera));
      next_ = ImGui::GetIO().KeyShift && !points.empty()
                  ? at_even_angle(points.back(), pointer)
                  : snapped(desk_, snapper_with(desk_, *sketch_, {}, {}), pointer);
    }
    if (!desk_.keys_taken) {
      const bool back = ImGui::IsKeyPressed(ImGuiKey_Backspace) || ImGui::IsKeyChordPressed(ImGuiMod_Ctrl | ImGuiKey_Z);
      if (back && !points.empty()) points.pop_back();
      if (ImGui::IsKeyPressed(ImGuiKey_Enter, false) || ImGui::IsKeyPressed(ImGuiKey_KeypadEnter, false)) finish();
    }
    if (sketch_ && next_ && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) click(*next_);
    if (sketch_) share();
  }

  void paint() override {
    if (!sketch_) return;
    paint_path(workspace_.camera, shown(), shade::accent);
    const auto held = next_ ? held_point() : std::nullopt;
    for (std::size_t i = 0; i < sketch_->points.size(); ++i) paint_point(workspace_.camera, sketch_->at(i), held == i);
    if (next_ && !held) paint_point(workspace_.camera, *next_, true);
  }

 private:
  std::optional<std::size_t> held_point() const {
    return sketch_ ? sketch_->point_near(pointer_in(workspace_.camera), grab_reach(workspace_.camera)) : std::nullopt;
  }

  Path shown() const {
    Path path = sketch_.value_or(Path{});
    if (next_ && !held_point()) path.points.push_back(*next_);
    return path;
  }

  /// A second click on the last point ends it, and one on the first closes it.
  void click(Vec2 point) {
    if (!sketch_) return;
    Path& path = *sketch_;
    const auto held = held_point();
    if (held == std::size_t{0} && path.points.size() >= 3) {
      if (!path.closed) path.points.push_back(path.points.front());
      return finish();
    }
    if (held && *held + 1 == path.points.size()) return finish();
    if (path.points.empty() || path.points.back() != point) path.points.push_back(point);
  }

  void finish() {
    if (!sketch_ || sketch_->points.size() < sketch_->fewest()) return;
    const Path path = *sketch_;
    end_sketch(desk_);
    add_path(workspace_, path);
  }

  void share() {
    Path path = shown();
    if (path.points.size() > most_shared_points) {
      path.points.erase(path.points.begin(), path.points.end() - std::ptrdiff_t{most_shared_points});
    }
    // An own preview also keeps the shortcuts from acting on the scene meanwhile.
    workspace_.preview(Previews{{id_, JsonObject()}}, Previews{{id_, JsonObject{{sketch_key, path.sketch_json()}}}});
  }

  Desk& desk_;
  Workspace& workspace_;
  std::optional<Path>& sketch_;
  /// Where a click would put a point.
  std::optional<Vec2> next_;
  /// No record has it.
  RecordId id_ = RecordId::random();
};

class PointsTool : public Tool {
 public:
  explicit PointsTool(Desk& desk) : desk_(desk), workspace_(desk.workspace), aids_(*desk.aids) {}

  bool active() override { return shape() != nullptr; }
  bool busy() const override { return drag_.has_value(); }
  void cancel() override {
    if (std::exchange(drag_, std::nullopt)) workspace_.preview({});
    aids_.points.clear();
  }
  bool escape() override {
    aids_.shaping = {};
    return true;
  }

  void draw_strip() override {
    if (button("Done", {Tone::primary, icon::check})) aids_.shaping = {};
    tooltip("Done", "Enter");
    ImGui::SameLine(0, px(4));
    action_button(desk_, "Remove the points");
    ImGui::SameLine(0, px(10));
    label("Drag a point, or an edge to add one.", shade::muted);
  }

  void update(bool hovered) override {
    const Item* item = shape();
    if (item == nullptr) return;
    const Camera& camera = workspace_.camera;
    const Path path = Path::of(*item->record, item->world);
    std::erase_if(aids_.points, [&](std::size_t index) { return !drag_ && index >= path.points.size(); });
    const Vec2 pointer = pointer_in(camera);
    hovered_ = hovered && !drag_ ? path.point_near(pointer, grab_reach(camera)) : std::nullopt;
    spot_ = hovered && !drag_ && !hovered_ ? path.edge_near(pointer, grab_reach(camera)) : std::nullopt;
    if (hovered && !drag_ && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) return press(*item, path);
    if (!drag_) return nudge(path);
    if (ImGui::IsMousePosValid()) continue_drag(*drag_, pointer);
    if (ImGui::IsMouseDown(ImGuiMouseButton_Left)) return;
    const Drag drag = *std::exchange(drag_, std::nullopt);
    workspace_.commit_previews(drag.added                ? "Add a point to"
                               : aids_.points.size() > 1 ? "Move points of"
                                                         : "Move a point of");
    if (!drag.marquee || drag.moved) return;
    // A click beside the points lets go of them, and the next of the shape.
    if (drag.before.empty()) aids_.shaping = {};
  }

  void paint() override {
    const Item* item = shape();
    if (item == nullptr) return;
    const Camera& camera = workspace_.camera;
    const Path path = drag_ ? drag_->now : Path::of(*item->record, item->world);
    paint_path(camera, path, shade::accent);
    std::size_t painted = 0;
    for (std::size_t i = 0; i < path.points.size() && painted < most_outlines; ++i) {
      if (!camera.seen().contains(path.at(i))) continue;
      ++painted;
      paint_point(camera, path.at(i), hovered_ == i || aids_.points.contains(i));
      const ImVec2 at = im(camera.to_window(path.at(i)));
      if (kit().landmarks) name_area(fmt::format("point:{}", i), at - px(5, 5), at + px(5, 5));
    }
    if (spot_) {
      ImGui::GetWindowDrawList()->AddCircleFilled(im(camera.to_window(spot_->point)), px(8), shade::primary);
      paint_centered(im(camera.to_window(spot_->point)), icon::plus, IM_COL32_WHITE);
    }
    if (drag_ && drag_->marquee && drag_->moved) paint_marquee(camera, drag_->grab);
  }

 private:
  struct Drag {
    Path start;
    Path now;
    Vec2 grab;
    std::size_t held = 0;
    Snapper snapper;
    PointSet before;
    bool marquee = false;
    bool added = false;
    bool moved = false;
  };

  const Item* shape() {
    const Record* record = aids_.shaping ? shapeable(workspace_) : nullptr;
    return record != nullptr && record->id == aids_.shaping ? workspace_.stage().find(record->id) : nullptr;
  }

  void press(const Item& item, Path path) {
    PointSet& points = aids_.points;
    const PointSet before = points;
    const bool adding = ImGui::GetIO().KeyShift;
    const auto spot = std::exchange(spot_, std::nullopt);
    if (hovered_ && !just_added_ && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) {
      points = {*hovered_};
      return remove_points(desk_);
    }
    just_added_ = spot.has_value();
    if (hovered_ && adding && points.erase(*hovered_) > 0) return;
    if (!adding && !(hovered_ && points.contains(*hovered_))) points.clear();
    if (spot) path.insert({spot->index, whole(spot->point)});
    const std::size_t held = spot ? spot->index : hovered_.value_or(0);
    if (spot) points.clear();
    if (spot || hovered_) points.insert(held);
    const Snapper snapper = snapper_with(desk_, path, points, std::array{&item});
    drag_ =
        Drag{path, path, pointer_in(workspace_.camera), held, snapper, before, !spot && !hovered_, spot.has_value()};
  }

  void continue_drag(Drag& drag, Vec2 pointer) {
    drag.moved = drag.moved || length(pointer - drag.grab) * workspace_.camera.zoom >= px(3);
    if (drag.marquee) return select_within(drag, pointer);
    drag.now = drag.start;
    if (drag.moved) {
      const Vec2 from = drag.start.at(drag.held);
      const Vec2 to = from + whole(pointer - drag.grab);
      drag.now.move(aids_.points,
                    (ImGui::GetIO().KeyShift ? at_even_angle(from, to) : snapped(desk_, drag.snapper, to)) - from);
    }
    if (drag.moved || drag.added) show(drag.now);
  }

  void select_within(const Drag& drag, Vec2 pointer) {
    Box box{drag.grab, drag.grab};
    box.add(pointer);
    aids_.points = ImGui::GetIO().KeyShift ? drag.before : PointSet();
    for (std::size_t i = 0; i < drag.start.points.size(); ++i) {
      if (box.contains(drag.start.at(i))) aids_.points.insert(i);
    }
  }

  void nudge(Path path) {
    const auto down = [](ImGuiKey key) { return ImGui::IsKeyPressed(key) ? 1.0 : 0.0; };
    const Vec2 way{down(ImGuiKey_RightArrow) - down(ImGuiKey_LeftArrow),
                   down(ImGuiKey_DownArrow) - down(ImGuiKey_UpArrow)};
    if (desk_.keys_taken || way == Vec2{} || aids_.points.empty()) return;
    path.move(aids_.points, way * (ImGui::GetIO().KeyShift ? 10 : 1));
    show(path);
    workspace_.commit_previews("Nudge points of");
  }

  void show(const Path& path) {
    workspace_.preview(Previews{{aids_.shaping, JsonObject{{props::points.key, path.json()}}}});
  }

  Desk& desk_;
  Workspace& workspace_;
  Aids& aids_;
  std::optional<std::size_t> hovered_;
  std::optional<Path::Spot> spot_;
  std::optional<Drag> drag_;
  /// A double click on an edge must not remove the point that its first half added.
  bool just_added_ = false;
};

}  // namespace

std::unique_ptr<Tool> sketch_tool(Desk& desk) { return std::make_unique<SketchTool>(desk); }
std::unique_ptr<Tool> points_tool(Desk& desk) { return std::make_unique<PointsTool>(desk); }

}  // namespace troupe::editor
