#include "client/editor/art/vector_view.hpp"

#include "client/editor/kit/widgets.hpp"
#include "core/schema/art_properties.hpp"

namespace troupe::editor {

bool is_locked_shape(const Record& shape) {
  for (const Record* above = &shape; above != nullptr && above->is("vectorshape"); above = above->parent) {
    if (above->get(props::art_locked)) return true;
  }
  return false;
}

std::vector<const Record*> chosen_shapes(Workspace& workspace, const Record& art) {
  std::vector<const Record*> shapes;
  if (workspace.selection.empty()) return shapes;
  walk(art, [&](const Record& part, std::size_t depth) {
    if (depth == 0) return true;
    if (!part.is("vectorshape")) return false;
    if (workspace.selection.contains(part.id)) shapes.push_back(&part);
    return !workspace.selection.contains(part.id) && art::holds_shapes(part);
  });
  return shapes;
}

const Record* VectorView::shape_at(Vec2 point, bool deep) const {
  for (const art::Piece& piece : drawing.pieces | std::views::reverse) {
    const Record* shape = workspace.model().find_live(piece.id);
    const auto inward = piece.place.inverse();
    if (shape == nullptr || !inward) continue;
    const Vec2 own = inward->point(point);
    const double reach = std::max(piece.stroke.type == art::Coat::Type::none ? 0 : piece.stroke_width / 2,
                                  px(4) / workspace.camera.zoom * length(inward->x));
    if (!piece.bounds.grown(reach).contains(own) || is_locked_shape(*shape)) continue;
    const bool inside = piece.fill.type != art::Coat::Type::none && art::encloses(piece.outline, own, piece.even_odd);
    if (!inside && art::nearest_spot(piece.outline, own).distance > reach) continue;
    while (!deep && shape->parent != &art && !workspace.selection.contains(shape->id)) shape = shape->parent;
    return shape;
  }
  return nullptr;
}

const art::Piece* VectorView::piece_of(const Record& shape) const {
  const auto found = std::ranges::find(drawing.pieces, shape.id, &art::Piece::id);
  return found != drawing.pieces.end() ? &*found : nullptr;
}

art::Outline VectorView::outline_of(const Record& shape) const {
  const art::Piece* piece = piece_of(shape);
  return piece != nullptr ? piece->outline : art::outline_of(shape, workspace.shown_keys()).value_or(art::Outline());
}

std::optional<Frame> VectorView::frame_around(std::span<const Record* const> shapes) const {
  Frame frame;
  if (shapes.size() == 1) frame.world = place_of(*shapes.front());
  const auto inward = frame.world.inverse();
  if (!inward) return std::nullopt;
  for (const Record* shape : shapes) {
    const Transform place = *inward * place_of(*shape);
    frame.local.add(art::bounds_of(art::transformed(outline_of(*shape), place)));
    frame.keeps_ratio = frame.keeps_ratio || std::abs(place.x.y) > 1e-6;
  }
  if (frame.local.empty()) return std::nullopt;
  frame.pivot = frame.at({});
  return frame;
}

Snapper VectorView::snapper(std::span<const Record* const> moving) const {
  Snapper snapper{.reach = px(6) / workspace.camera.zoom};
  if (ImGui::GetIO().KeyCtrl) return snapper;
  if (desk.art->snap_to_pixels) snapper.grid = SnapGrid::square(1);
  if (!desk.art->snap_to_shapes) return snapper;
  snapper.neighbours.push_back({{}, drawing.size});
  for (const art::Piece& piece : drawing.pieces) {
    const Record* shape = workspace.model().find_live(piece.id);
    const auto goes_along = [&](const Record* one) { return shape->within(*one) || one->within(*shape); };
    if (shape != nullptr && !piece.bounds.empty() && std::ranges::none_of(moving, goes_along))
      snapper.neighbours.push_back(piece.place.around(piece.bounds));
  }
  return snapper;
}

Vec2 VectorView::snapped_pointer(std::vector<Guide>& guides, std::span<const Record* const> moving) const {
  const auto within = [](double at) { return std::clamp(std::round(at * 10) / 10, -1e4, 1e4); };
  const Vec2 point{within(canvas.pointer().x), within(canvas.pointer().y)};
  const Snap snap = snapper(moving).snap(point);
  guides = snap.guides;
  return art::rounded(point + snap.shift);
}

bool VectorView::near(Vec2 point) const { return length(point - canvas.pointer()) * workspace.camera.zoom <= px(7); }

void VectorView::paint_outline(const art::Outline& outline, const Transform& place, ImU32 color) const {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const Camera& camera = workspace.camera;
  for (const art::Contour& contour : art::transformed(outline, place)) {
    for (const Vec2 corner : contour.flattened(0.25 / camera.zoom)) list.PathLineTo(im(camera.to_window(corner)));
    list.PathStroke(color, px(1.5F), contour.closed ? ImDrawFlags_Closed : 0);
  }
}

void VectorView::paint_dot(Vec2 point, bool round, bool chosen, std::string_view name) const {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImVec2 at = canvas.to_window(point);
  if (!ImGui::IsRectVisible(at - px(5, 5), at + px(5, 5))) return;
  list.AddRectFilled(at - px(5, 5), at + px(5, 5), chosen ? IM_COL32_WHITE : shade::primary, px(round ? 5 : 1));
  list.AddRectFilled(at - px(3, 3), at + px(3, 3), chosen ? shade::primary : IM_COL32_WHITE, px(round ? 3 : 0));
  name_area(name, at - px(5, 5), at + px(5, 5));
}

}  // namespace troupe::editor
