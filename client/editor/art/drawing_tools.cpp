// The tools that make a shape of vector art: the pen, and those for rectangles, ellipses and polygons.
#include <imgui_internal.h>

#include "client/editor/art/vector_view.hpp"
#include "client/editor/kit/widgets.hpp"
#include "core/commands/placement.hpp"
#include "core/schema/art_properties.hpp"

namespace troupe::editor {
namespace {

void show_sketch(const VectorView& view, JsonObject keys) {
  Previews previews;
  previews[view.art.id][own_preview_key(art::sketch_prefix)] = std::move(keys);
  view.workspace.preview(std::move(previews));
}

/// Stores the step, which makes a shape in the art, and selects that.
void land_shape(const VectorView& view, JsonObject step, std::string_view name) {
  step["parent"] = view.art.id.text();
  step["name"] = FreeNames(view.art.children).take(name);
  if (view.workspace.land(plan_of(std::move(step)))) view.workspace.selection.set({(*view.art.children.rbegin())->id});
}

bool pressed_on(const VectorView& view) {
  if (!view.canvas.hovered() || !ImGui::IsMouseClicked(ImGuiMouseButton_Left)) return false;
  const Result<> allowed = view.workspace.may_edit();
  if (!allowed) view.workspace.log.add(Level::warning, allowed.error().message);
  return allowed.has_value();
}

class FigureTool : public VectorTool {
 public:
  explicit FigureTool(std::string_view form) : form_(form) {}

  void update(const VectorView& view) override {
    if (!start_) {
      if (pressed_on(view)) start_ = view.snapped_pointer(guides);
      return;
    }
    if (ImGui::IsMousePosValid()) way_ = view.snapped_pointer(guides) - *start_;
    if (const double side = std::max(std::abs(way_.x), std::abs(way_.y)); ImGui::GetIO().KeyShift)
      way_ = {std::copysign(side, way_.x), std::copysign(side, way_.y)};
    const bool centered = ImGui::GetIO().KeyAlt;
    const Vec2 size = Vec2{std::abs(way_.x), std::abs(way_.y)} * (centered ? 2 : 1);
    JsonObject values{{props::form.key, form_},
                      {props::form_position.key, to_json(art::rounded(*start_ + way_ * (centered ? 0 : 0.5)))},
                      {props::form_size.key, to_json(art::rounded(size))},
                      {props::fill_coat.color.key, view.desk.art->shape_color.text()}};
    if (ImGui::IsMouseDown(ImGuiMouseButton_Left)) return show_sketch(view, std::move(values));
    start_.reset();
    guides.clear();
    done = size.x > 0 && size.y > 0;
    if (!done) return view.workspace.preview({});
    land_shape(view, {{"command", "create"}, {"kind", "vectorshape"}, {"values", std::move(values)}},
               capitalized(form_));
  }

  void paint(const VectorView&) const override {}
  bool busy() const override { return start_.has_value(); }

 private:
  std::string_view form_;
  std::optional<Vec2> start_;
  Vec2 way_;
};

class PenTool : public VectorTool {
 public:
  void update(const VectorView& view) override {
    std::vector<art::Anchor>& anchors = contour_.anchors;
    if (busy() && ImGui::IsMouseClicked(ImGuiMouseButton_Left) && !view.canvas.hovered() &&
        !ImGui::IsKeyDown(ImGuiKey_Space))
      return finish(view);
    if (pressed_on(view)) {
      if (anchors.size() > 1 && view.near(anchors.back().at)) return finish(view);
      contour_.closed = anchors.size() > 1 && view.near(anchors.front().at);
      if (contour_.closed) return finish(view);
      anchors.push_back({view.snapped_pointer(guides)});
      pulling_ = true;
    }
    if (!busy()) return;
    pulling_ = pulling_ && ImGui::IsMouseDown(ImGuiMouseButton_Left);
    if (pulling_ && ImGui::IsMouseDragPastThreshold(ImGuiMouseButton_Left, px(4)) && ImGui::IsMousePosValid()) {
      anchors.back().out = view.snapped_pointer(guides) - anchors.back().at;
      if (!ImGui::GetIO().KeyAlt) anchors.back().in = -anchors.back().out;
    }
    art::Contour shown = contour_;
    if (!pulling_ && view.canvas.hovered()) shown.anchors.push_back({view.snapped_pointer(guides)});
    JsonObject keys = paint_keys(view);
    keys["d"] = art::outline_text({shown});
    show_sketch(view, std::move(keys));
  }

  bool take_keys(const VectorView& view) override {
    if (!busy()) return false;
    if (ImGui::IsKeyPressed(ImGuiKey_Enter, false)) finish(view);
    if (busy() && (ImGui::IsKeyPressed(ImGuiKey_Backspace) || ImGui::IsKeyChordPressed(ImGuiMod_Ctrl | ImGuiKey_Z))) {
      contour_.anchors.pop_back();
      pulling_ = false;
      if (!busy()) view.workspace.preview({});
    }
    return true;
  }

  void paint(const VectorView& view) const override {
    if (!busy()) return;
    const art::Anchor& last = contour_.anchors.back();
    for (const Vec2 handle : {last.in, last.out}) {
      if (handle == Vec2{}) continue;
      ImGui::GetWindowDrawList()->AddLine(view.canvas.to_window(last.at), view.canvas.to_window(last.at + handle),
                                          shade::accent);
      view.paint_dot(last.at + handle, true, false, "Pen handle");
    }
    for (const art::Anchor& anchor : contour_.anchors) view.paint_dot(anchor.at, false, &anchor == &last, "Pen point");
  }

  bool busy() const override { return !contour_.anchors.empty(); }

 private:
  /// A closed path is filled, and an open one stroked.
  JsonObject paint_keys(const VectorView& view) const {
    const std::string color = view.desk.art->shape_color.text();
    if (contour_.closed) return {{props::fill_coat.color.key, color}};
    return {{props::fill_coat.type.key, "none"},
            {props::stroke_coat.type.key, "solid"},
            {props::stroke_coat.color.key, color}};
  }

  void finish(const VectorView& view) {
    done = contour_.anchors.size() > 1;
    if (done) {
      land_shape(view, {{"command", "add_path"}, {"d", art::outline_text({contour_})}, {"values", paint_keys(view)}},
                 "Path");
    } else {
      view.workspace.preview({});
    }
    contour_ = {.closed = false};
    guides.clear();
  }

  art::Contour contour_{.closed = false};
  /// While the button that set the last point is held.
  bool pulling_ = false;
};

}  // namespace

std::unique_ptr<VectorTool> figure_tool(std::string_view form) { return std::make_unique<FigureTool>(form); }
std::unique_ptr<VectorTool> pen_tool() { return std::make_unique<PenTool>(); }

}  // namespace troupe::editor
