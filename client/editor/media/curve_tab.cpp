// A curve's tab: its knots to drag, add and bend, beside a ball that moves by it.
#include <imgui_internal.h>

#include "client/editor/kit/widgets.hpp"
#include "client/editor/media/keying.hpp"
#include "client/editor/panels/actions.hpp"
#include "client/editor/tabs/asset_tab.hpp"
#include "client/editor/tabs/image_canvas.hpp"
#include "core/base/text.hpp"

namespace troupe::editor {
namespace {

/// The canvas's units for a time of 1 and a value of 1.
constexpr Vec2 unit{400, -300};

struct Shape {
  std::string_view title;
  std::vector<Curve::Knot> knots;
};

std::vector<Shape> shapes() {
  const auto smooth = [](double x, double y) { return Curve::Knot{.at = {x, y}}; };
  const auto corner = [](double x, double y) { return Curve::Knot{.at = {x, y}, .bend = "straight"}; };
  const auto sloped = [](double x, double y, double slope) {
    return Curve::Knot{.at = {x, y}, .bend = "sloped", .slope = slope};
  };
  const auto held = [](double x, double y) { return Curve::Knot{.at = {x, y}, .bend = "hold"}; };
  return {{"Straight", {corner(0, 0), corner(1, 1)}},
          {"Slow start", {smooth(0, 0), sloped(1, 1, 2)}},
          {"Slow end", {sloped(0, 0, 2), smooth(1, 1)}},
          {"Slow at both ends", {smooth(0, 0), smooth(1, 1)}},
          {"Overshoot", {sloped(0, 0, 3.5), smooth(0.6, 1.15), smooth(1, 1)}},
          {"Spring", {smooth(0, 0), smooth(0.25, 1.3), smooth(0.5, 0.85), smooth(0.75, 1.06), smooth(1, 1)}},
          {"There and back", {smooth(0, 0), smooth(0.5, 1), smooth(1, 0)}},
          {"Steps", {held(0, 0), held(0.25, 0.25), held(0.5, 0.5), held(0.75, 0.75), held(1, 1)}}};
}

JsonObject knot_step(const Record& curve, const Curve::Knot& knot) {
  return creation(
      &curve, "knot", "",
      {{props::knot_at.key, to_json(knot.at)}, {props::bend.key, knot.bend}, {props::knot_slope.key, knot.slope}});
}

class CurveTab : public AssetTab {
 public:
  using AssetTab::AssetTab;

  void draw(const Record& asset) override {
    ImGui::SetCursorPos({0, 0});
    const float bar = begin_toolbar();
    draw_toolbar(asset);
    ImGui::SetCursorPos({0, bar});
    Box content{{0, unit.y}, {unit.x + 40, 0}};
    const Curve before = shown(asset);
    for (const Curve::Knot& knot : before.knots()) content.add(knot.at * unit);
    canvas_.begin("Curve view", ImGui::GetContentRegionAvail(), content.grown(36));
    take_pointer(asset, before);
    const Curve curve = shown(asset);
    paint_grid();
    paint_curve(curve);
    canvas_.end();
    if (begin_menu("knot")) {
      knot_items();
      ImGui::EndPopup();
    }
  }

  bool take_keys(const Record&) override {
    if (!grip_ || !ImGui::IsKeyPressed(ImGuiKey_Escape, false)) return false;
    grip_.reset();
    workspace.preview({});
    return true;
  }

  void leave() override { grip_.reset(); }

 private:
  struct Grip {
    RecordId knot;
    /// 0 for the knot itself, and -1 or 1 for the handle to its left or right.
    double side = 0;
  };

  Curve shown(const Record& asset) { return Curve::of(asset, everyones_previews(workspace)); }
  ImVec2 to_window(Vec2 point) const { return im(canvas_.camera().to_window(point * unit)); }
  Vec2 pointer() const { return canvas_.pointer() * Vec2{1 / unit.x, 1 / unit.y}; }

  /// In hundredths, and drawn to the lines of the grid, unless Ctrl is held.
  Vec2 snapped_pointer() const {
    const auto snap = [](double value) {
      if (ImGui::GetIO().KeyCtrl) return std::round(value * 1000) / 1000;
      const double line = std::round(value * 4) / 4;
      return std::abs(value - line) < 0.015 ? line : std::round(value * 100) / 100;
    };
    const Range range = props::knot_at.range;
    return {std::clamp(snap(pointer().x), 0.0, 1.0), std::clamp(snap(pointer().y), range.min, range.max)};
  }

  ImVec2 handle(const Curve::Knot& knot, double side) const {
    const Vec2 along = Vec2{1, knot.slope} * unit;
    return to_window(knot.at) + im(along / length(along) * side * px(44));
  }
  bool has_handles(const Curve::Knot& knot) const {
    return workspace.selection.contains(knot.id) && (knot.bend == "smooth" || knot.bend == "sloped");
  }

  std::optional<Grip> grip_at(const Curve& curve) const {
    std::optional<Grip> best;
    float nearest = px(9) * px(9);
    for (const Curve::Knot& knot : curve.knots()) {
      for (const double side : {-1.0, 1.0, 0.0}) {
        const float away = ImLengthSqr(handle(knot, side) - ImGui::GetMousePos());
        if ((side != 0 && !has_handles(knot)) || away > nearest) continue;
        nearest = away;
        best = {knot.id, side};
      }
    }
    return best;
  }

  void take_pointer(const Record& asset, const Curve& curve) {
    const auto over = canvas_.hovered() || canvas_.menu_asked() ? grip_at(curve) : std::nullopt;
    if (over || grip_) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    if (over && canvas_.menu_asked()) {
      if (!workspace.selection.contains(over->knot)) workspace.selection.set({over->knot});
      ImGui::OpenPopup("knot");
    }
    if (canvas_.hovered() && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
      if (over && ImGui::GetIO().KeyShift) return workspace.selection.toggle(over->knot);
      workspace.selection.set(over ? std::vector{over->knot} : std::vector<RecordId>());
      if (!workspace.editable()) return;
      grip_ = over;
      if (!over && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) add_knot(asset, curve);
    }
    if (!grip_) return;
    const auto knot = std::ranges::find(curve.knots(), grip_->knot, &Curve::Knot::id);
    if (knot == curve.knots().end() || !ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
      workspace.commit_previews(grip_->side == 0 ? "Move" : "Bend");
      return grip_.reset();
    }
    if (!ImGui::IsMouseDragging(ImGuiMouseButton_Left, px(2))) return;
    if (grip_->side == 0) return workspace.preview({{knot->id, {{props::knot_at.key, to_json(snapped_pointer())}}}});
    const Vec2 along = (pointer() - knot->at) * grip_->side;
    const double slope = std::clamp(std::round(along.y / std::max(along.x, 1e-3) * 100) / 100, -50.0, 50.0);
    workspace.preview({{knot->id, {{props::bend.key, "sloped"}, {props::knot_slope.key, slope}}}});
  }

  void add_knot(const Record& asset, const Curve& curve) {
    JsonArray steps;
    steps.emplace_back(knot_step(asset, {.at = snapped_pointer()}));
    // The ends of the line that an empty curve stands for.
    for (const double end : {0.0, 1.0}) {
      if (curve.knots().empty()) steps.emplace_back(knot_step(asset, {.at = {end, end}}));
    }
    workspace.run(JsonObject{{"label", "Add a knot to " + in_quotes(asset.title())}, {"steps", std::move(steps)}});
  }

  void knot_items() {
    for (const Text bend : props::bends) {
      const Record* first =
          workspace.selection.empty() ? nullptr : workspace.model().find(workspace.selection.ids().front());
      if (!menu_item(capitalized(bend),
                     {.enabled = workspace.editable(), .checked = first != nullptr && first->get(props::bend) == bend}))
        continue;
      JsonObject each;
      for (const RecordId& id : workspace.selection.ids()) each[id.text()] = JsonObject{{props::bend.key, bend}};
      workspace.run(plan_of({{"command", "set_each"}, {"values", std::move(each)}}));
    }
    ImGui::Separator();
    action_item(desk, action_named("Delete"));
  }

  void draw_toolbar(const Record& asset) {
    if (icon_button(started_ ? icon::pause : icon::play, started_ ? "Stop the ball" : "Move a ball by it",
                    {.color = shade::text}))
      started_ = started_ ? std::nullopt : std::optional(ImGui::GetTime());
    ImGui::SameLine(0, px(6));
    ImGui::BeginDisabled(!workspace.editable());
    if (begin_dropdown("Shape", "Start from…", px(124))) {
      for (const Shape& shape : shapes()) {
        if (menu_item(shape.title)) replace(asset, shape);
        paint_easing(Easing(std::make_shared<const Curve>(shape.knots)), ImGui::GetItemRectMin() + px(6, 8),
                     ImGui::GetItemRectMin() + px(24, 20), shade::accent);
      }
      ImGui::EndPopup();
    }
    ImGui::EndDisabled();
    ImGui::SameLine(0, px(12));
    paint_text(ImGui::GetCursorScreenPos() + px(0, 5), "Double-click adds a knot. Right-click one for its bend.",
               shade::faint, ImGui::GetContentRegionAvail().x - px(44));
    align_right(ImGui::GetFrameHeight() + px(6));
    if (icon_button(icon::expand, "Fit the curve", {"Home"})) canvas_.fit();
  }

  void replace(const Record& asset, const Shape& shape) {
    JsonArray old;
    const Curve curve = Curve::of(asset);
    for (const Curve::Knot& knot : curve.knots()) old.emplace_back(knot.id.text());
    JsonArray steps;
    if (!old.empty()) steps.push_back(JsonObject{{"command", "delete"}, {"ids", std::move(old)}});
    for (const Curve::Knot& knot : shape.knots) steps.emplace_back(knot_step(asset, knot));
    workspace.land(JsonObject{{"label", "Reshape " + in_quotes(asset.title())}, {"steps", std::move(steps)}});
    canvas_.fit();
  }

  void paint_grid() const {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(to_window({0, 1}), to_window({1, 0}), shade::panel);
    for (int quarter = 0; quarter <= 4; ++quarter) {
      const double share = quarter / 4.0;
      const ImU32 color = quarter % 4 == 0 ? shade::line : shade::field;
      list.AddLine(ImFloor(to_window({share, 0})), ImFloor(to_window({share, 1})), color);
      list.AddLine(ImFloor(to_window({0, share})), ImFloor(to_window({1, share})), color);
      if (quarter % 2 != 0) continue;
      paint_centered(to_window({share, 0}) + px(0, 18), quarter == 2 ? "Time" : fmt::format("{}", share), shade::faint);
      paint_centered(to_window({0, share}) - px(26, 0), quarter == 2 ? "Value" : fmt::format("{}", share),
                     shade::faint);
    }
  }

  void paint_curve(const Curve& curve) const {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    constexpr int steps = 400;
    for (int i = 0; i <= steps; ++i) list.PathLineTo(to_window({1.0 * i / steps, curve.at(1.0 * i / steps)}));
    list.PathStroke(shade::accent, px(2));
    if (started_) {
      // It rests for a moment at the end.
      const double time = std::min(1.0, std::fmod((ImGui::GetTime() - *started_) / 1.5, 1.35));
      const ImVec2 ball = to_window({1, curve.at(time)}) + px(30, 0);
      list.AddLine(to_window({time, curve.at(time)}), ball, shade::line);
      list.AddCircleFilled(to_window({time, curve.at(time)}), px(3), shade::good);
      list.AddCircleFilled(ball, px(10), shade::good);
      redraw_in(1.0 / 60);
    }
    std::size_t number = 0;
    for (const Curve::Knot& knot : curve.knots()) {
      const ImVec2 at = to_window(knot.at);
      for (const double side : {-1.0, 1.0}) {
        if (!has_handles(knot)) break;
        list.AddLine(at, handle(knot, side), shade::muted);
        list.AddCircleFilled(handle(knot, side), px(4), shade::muted);
        name_area(side < 0 ? "Left handle" : "Right handle", handle(knot, side) - px(2, 2),
                  handle(knot, side) + px(2, 2));
      }
      list.AddCircleFilled(at, px(7), shade::window);
      list.AddCircleFilled(at, px(5), workspace.selection.contains(knot.id) ? shade::warning : shade::text);
      name_area(fmt::format("knot:{}", ++number), at - px(2, 2), at + px(2, 2));
      if (grip_ && grip_->knot == knot.id)
        paint_text(at + px(12, -26), fmt::format("{:g}, {:g}", knot.at.x, knot.at.y), shade::text);
    }
  }

  ImageCanvas canvas_{desk, workspace.camera};
  std::optional<Grip> grip_;
  /// When the ball set off, on ImGui's clock.
  std::optional<double> started_;
};

}  // namespace

std::unique_ptr<AssetTab> curve_tab(Desk& desk) { return std::make_unique<CurveTab>(desk); }

}  // namespace troupe::editor
