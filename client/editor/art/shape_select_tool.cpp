// Selects, moves, scales and turns the shapes of vector art.
#include <imgui_internal.h>

#include "client/editor/art/vector_view.hpp"
#include "client/editor/view/handles.hpp"
#include "client/editor/view/overlay.hpp"
#include "core/schema/art_properties.hpp"

namespace troupe::editor {
namespace {

using Shapes = std::vector<const Record*>;

Shapes movable(const VectorView& view) {
  Shapes shapes = chosen_shapes(view.workspace, view.art);
  std::erase_if(shapes, [](const Record* shape) { return is_locked_shape(*shape); });
  return view.workspace.editable() ? shapes : Shapes();
}

Gesture gesture_on(Gesture::Kind kind, const Shapes& shapes, const Frame& frame, Vec2 grab, Vec2 handle = {}) {
  std::vector<Item> items(shapes.size());
  std::vector<const Item*> pointers;
  for (const auto& [item, shape] : std::views::zip(items, shapes)) {
    item.record = shape;
    pointers.push_back(&item);
  }
  return {kind, pointers, frame, grab, handle};
}

/// A simple shape is given another size, so that its stroke and its corners stay as they are.
void resize_in_place_of_scaling(const Model& model, Previews& previews) {
  for (auto& [id, keys] : previews) {
    const Record& shape = *model.find(id);
    const auto scale = as_vec2(keys.if_contains(props::scale.key));
    const Vec2 before = shape.get(props::scale);
    if (!scale || art::holds_shapes(shape) || shape.get(props::form) == "path" || before.x * before.y == 0) continue;
    const Vec2 factor{std::abs(scale->x / before.x), std::abs(scale->y / before.y)};
    keys[props::form_size.key] = to_json(art::rounded(shape.get(props::form_size) * factor));
    keys[props::scale.key] = to_json({std::copysign(before.x, scale->x), std::copysign(before.y, scale->y)});
    for (const auto& handles : {props::fill_coat.handles, props::stroke_coat.handles}) {
      JsonArray moved;
      for (const Vec2 handle : shape.get(handles)) moved.push_back(to_json(art::rounded(handle * factor)));
      if (!moved.empty()) keys[handles.key] = std::move(moved);
    }
  }
}

class SelectTool : public VectorTool {
 public:
  void update(const VectorView& view) override {
    if (!busy()) {
      if (view.canvas.hovered() && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) press(view);
      return;
    }
    const bool dragged = ImGui::IsMouseDragPastThreshold(ImGuiMouseButton_Left, px(3));
    if (gesture_ && dragged && ImGui::IsMousePosValid()) {
      Gesture::Modifiers modifiers{ImGui::GetIO().KeyShift, ImGui::GetIO().KeyAlt};
      modifiers = gesture_->snapped(view.canvas.pointer(), modifiers, moving_, snapper_, guides);
      if (ImGui::GetIO().KeyCtrl) modifiers.snap = {}, guides.clear();
      Previews previews = gesture_->previews(view.workspace.model(), view.canvas.pointer(), modifiers);
      resize_in_place_of_scaling(view.workspace.model(), previews);
      view.workspace.preview(std::move(previews));
    }
    if (ImGui::IsMouseDown(ImGuiMouseButton_Left)) return;
    if (gesture_) view.workspace.commit_previews(gesture_->verb());
    if (marquee_ && dragged) select_within(view, *marquee_);
    gesture_.reset();
    marquee_.reset();
    guides.clear();
  }

  bool take_keys(const VectorView& view) override {
    const auto pressed = [](ImGuiKey key) { return ImGui::IsKeyPressed(key) ? 1.0 : 0.0; };
    const Vec2 way{pressed(ImGuiKey_RightArrow) - pressed(ImGuiKey_LeftArrow),
                   pressed(ImGuiKey_DownArrow) - pressed(ImGuiKey_UpArrow)};
    if (way == Vec2{} || busy()) return false;
    const Gesture nudge = gesture_on(Gesture::Kind::move, movable(view), {}, {});
    view.workspace.preview(nudge.previews(view.workspace.model(), way * (ImGui::GetIO().KeyShift ? 10 : 1), {}));
    view.workspace.commit_previews("Move");
    return true;
  }

  void paint(const VectorView& view) const override {
    if (marquee_) paint_marquee(view.workspace.camera, *marquee_);
    const auto frame = view.frame_around(movable(view));
    if (!frame) return;
    paint_box(view.workspace.camera, frame->world, frame->local, shade::accent);
    if (!gesture_) paint_handles(*frame, view.workspace.camera, handles_of(*frame, view.workspace.camera));
  }

  bool busy() const override { return gesture_ || marquee_; }

 private:
  void press(const VectorView& view) {
    Selection& selection = view.workspace.selection;
    const Vec2 point = view.canvas.pointer();
    const ImGuiIO& io = ImGui::GetIO();
    auto frame = view.frame_around(movable(view));
    const std::vector<Handle> handles = frame ? handles_of(*frame, view.workspace.camera) : std::vector<Handle>();
    const Handle* handle = handle_at(handles, vec(io.MousePos));
    if (handle == nullptr) {
      const bool deep = ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
      const Record* shape = operand_at(view, point);
      if (shape == nullptr) shape = view.shape_at(point, deep);
      if (shape == nullptr) {
        if (!io.KeyShift) selection.set({});
        marquee_ = point;
        return;
      }
      if (io.KeyShift) return selection.toggle(shape->id);
      if (!selection.contains(shape->id)) selection.set({shape->id});
      frame = view.frame_around(movable(view));
    }
    if (!frame) return;
    const Shapes shapes = movable(view);
    gesture_ = gesture_on(handle != nullptr ? handle->kind : Gesture::Kind::move, shapes, *frame, point,
                          handle != nullptr ? handle->place : Vec2{});
    moving_ = frame->world.around(frame->local);
    snapper_ = view.snapper(shapes);
  }

  /// A selected shape within a combination, which paints nothing by itself.
  static const Record* operand_at(const VectorView& view, Vec2 point) {
    for (const Record* shape : movable(view)) {
      if (view.piece_of(*shape) == nullptr && shape->get(props::form) != "group" &&
          art::encloses(art::transformed(view.outline_of(*shape), view.place_of(*shape)), point, false))
        return shape;
    }
    return nullptr;
  }

  static void select_within(const VectorView& view, Vec2 corner) {
    Box box{corner, corner};
    box.add(view.canvas.pointer());
    std::vector<RecordId> ids = view.workspace.selection.ids();
    for (const art::Piece& piece : view.drawing.pieces) {
      const Record* shape = view.workspace.model().find_live(piece.id);
      if (shape == nullptr || is_locked_shape(*shape) || !piece.place.around(piece.bounds).overlaps(box)) continue;
      while (shape->parent != &view.art) shape = shape->parent;
      if (ids.empty() || ids.back() != shape->id) ids.push_back(shape->id);
    }
    view.workspace.selection.set(std::move(ids));
  }

  std::optional<Gesture> gesture_;
  Box moving_;
  Snapper snapper_;
  std::optional<Vec2> marquee_;
};

}  // namespace

std::unique_ptr<VectorTool> shape_select_tool() { return std::make_unique<SelectTool>(); }

}  // namespace troupe::editor
