// Places the handles of a gradient or a texture on a shape.
#include <imgui_internal.h>

#include "client/editor/art/vector_view.hpp"
#include "client/editor/kit/widgets.hpp"
#include "core/schema/art_properties.hpp"

namespace troupe::editor {
namespace {

class GradientTool : public VectorTool {
 public:
  void update(const VectorView& view) override {
    if (held_ == Held::none && view.canvas.hovered() && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) press(view);
    if (held_ == Held::none) return;
    const art::Piece* piece = chosen(view);
    if (piece != nullptr && ImGui::IsMousePosValid() && ImGui::IsMouseDragPastThreshold(ImGuiMouseButton_Left, px(3)))
      drag(view, *piece);
    if (ImGui::IsMouseDown(ImGuiMouseButton_Left)) return;
    const bool only_clicked = view.workspace.previews().empty() && held_ == Held::both;
    const Record* other = only_clicked ? view.shape_at(view.canvas.pointer(), true) : nullptr;
    view.workspace.commit_previews(of_stroke_ ? "Place the stroke of" : "Place the fill of");
    if (other != nullptr) view.workspace.selection.set({other->id});
    held_ = Held::none;
    guides.clear();
  }

  void draw_options(const VectorView&) override {
    if (tool_button(icon::paint_bucket, "Of the fill", !of_stroke_)) of_stroke_ = false;
    if (tool_button(icon::pencil_line, "Of the stroke", of_stroke_)) of_stroke_ = true;
  }

  void paint(const VectorView& view) const override {
    const art::Piece* piece = chosen(view);
    if (piece == nullptr || !coat_of(*piece).has_handles()) return;
    const art::Coat& coat = coat_of(*piece);
    const Transform frame = piece->place * coat.frame();
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddLine(view.canvas.to_window(frame.origin), view.canvas.to_window(frame.point({1, 0})), shade::window, px(4));
    list.AddLine(view.canvas.to_window(frame.origin), view.canvas.to_window(frame.point({1, 0})), IM_COL32_WHITE,
                 px(2));
    if (coat.type == art::Coat::Type::radial) view.paint_outline(art::ellipse_outline({2, 2}), frame, shade::muted);
    if (coat.type != art::Coat::Type::linear) view.paint_dot(frame.point({0, 1}), true, false, "gradient:squash");
    view.paint_dot(frame.origin, true, true, "gradient:from");
    view.paint_dot(frame.point({1, 0}), true, false, "gradient:to");
  }

  bool busy() const override { return held_ != Held::none; }

 private:
  enum class Held { none, from, to, squash, both };

  const art::Coat& coat_of(const art::Piece& piece) const { return of_stroke_ ? piece.stroke : piece.fill; }

  static const art::Piece* chosen(const VectorView& view) {
    const auto shapes = chosen_shapes(view.workspace, view.art);
    return shapes.size() == 1 && !is_locked_shape(*shapes.front()) ? view.piece_of(*shapes.front()) : nullptr;
  }

  void press(const VectorView& view) {
    const Record* shape = chosen(view) == nullptr ? view.shape_at(view.canvas.pointer(), true) : nullptr;
    if (shape != nullptr) view.workspace.selection.set({shape->id});
    const art::Piece* piece = chosen(view);
    if (piece == nullptr || !view.workspace.editable()) return;
    coat_ = coat_of(*piece);
    const auto on = [&](Vec2 place) {
      return coat_.has_handles() && view.near((piece->place * coat_.frame()).point(place));
    };
    held_ = on({1, 0})                                            ? Held::to
            : on({})                                              ? Held::from
            : coat_.type != art::Coat::Type::linear && on({0, 1}) ? Held::squash
                                                                  : Held::both;
    if (held_ == Held::both)
      coat_.from = piece->place.inverse().value_or(Transform()).point(view.snapped_pointer(guides));
  }

  void drag(const VectorView& view, const art::Piece& piece) {
    const props::Coat& names = of_stroke_ ? props::stroke_coat : props::fill_coat;
    const Vec2 point = piece.place.inverse().value_or(Transform()).point(view.snapped_pointer(guides));
    Previews previews;
    JsonObject& keys = previews[piece.id];
    if (held_ == Held::squash) {
      const double squash = length(point - coat_.from) / std::max(length(coat_.to - coat_.from), 1e-3);
      keys[names.squash.key] = art::rounded(std::clamp(squash, names.squash.range.min, names.squash.range.max));
    } else {
      (held_ == Held::from ? coat_.from : coat_.to) = point;
      keys[names.handles.key] = JsonArray{to_json(art::rounded(coat_.from)), to_json(art::rounded(coat_.to))};
    }
    if (!coat_.has_handles()) {
      keys[names.type.key] = "linear";
      const Color dark = multiplied(coat_.color, Color{90, 90, 130});
      if (!view.workspace.model().find(piece.id)->values.contains(names.stops.key))
        keys[names.stops.key] = art::stops_json(std::array{art::Stop{0, coat_.color}, art::Stop{1, dark}});
    }
    view.workspace.preview(std::move(previews));
  }

  bool of_stroke_ = false;
  Held held_ = Held::none;
  /// As it was when the drag began, but for the handles.
  art::Coat coat_;
};

}  // namespace

std::unique_ptr<VectorTool> gradient_tool() { return std::make_unique<GradientTool>(); }

}  // namespace troupe::editor
