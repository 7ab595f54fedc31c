#include "client/editor/view/ghost_view.hpp"

#include <imgui_internal.h>

#include "client/editor/kit/widgets.hpp"
#include "client/editor/panels/difference_list.hpp"
#include "client/editor/view/aids.hpp"
#include "client/editor/view/overlay.hpp"

namespace troupe::editor {
namespace {

constexpr std::uint8_t ghost_alpha = 165;

void paint_arrow(Vec2 from, Vec2 to, ImU32 color) {
  if (length(to - from) < px(16)) return;
  const Vec2 along = (to - from) / length(to - from) * px(11);
  const Vec2 across{-along.y / 2, along.x / 2};
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddLine(im(from), im(to - along), shade::with_alpha(shade::window, 160), px(4));
  list.AddLine(im(from), im(to - along), color, px(2));
  list.AddCircleFilled(im(from), px(4), color);
  list.AddTriangleFilled(im(to), im(to - along + across), im(to - along - across), color);
}

void paint_crossed_out(const Camera& camera, const Box& box, ImU32 color) {
  const ImVec2 min = im(camera.to_window(box.min));
  const ImVec2 max = im(camera.to_window(box.max));
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(min, max, shade::with_alpha(shade::window, 110));
  list.AddLine(min, max, color, px(2));
  list.AddLine({min.x, max.y}, {max.x, min.y}, color, px(2));
  paint_edged_box(camera, {}, box, color);
}

}  // namespace

const DrawList* GhostView::over(const DrawList& scene, const Viewport& viewport, const Phantom& phantom) {
  Ghost* ghost = review_.ghost();
  if (ghost == nullptr && !phantom.ghost) {
    merged_ = {};
    return nullptr;
  }
  merged_ = scene;
  if (ghost != nullptr) merge(*ghost, painter_, viewport, ghost_alpha);
  if (phantom.ghost) {
    Viewport shifted = viewport;
    shifted.origin = viewport.origin - phantom.offset;
    merge(*phantom.ghost, phantom_painter_, shifted, phantom.solid ? 255 : ghost_alpha);
  }
  return &merged_;
}

void GhostView::merge(Ghost& ghost, Painter& painter, const Viewport& viewport, std::uint8_t alpha) {
  const Stage& stage = ghost.stage(workspace_.scene()->id, workspace_.images.fonts());
  const DrawList& list = painter.paint(stage, viewport, workspace_.images.source());
  for (Batch batch : list.batches) {
    batch.sheet += static_cast<std::uint32_t>(merged_.sheets.size());
    batch.first += static_cast<std::uint32_t>(merged_.indices.size());
    merged_.batches.push_back(batch);
  }
  for (const std::uint32_t index : list.indices) {
    merged_.indices.push_back(index + static_cast<std::uint32_t>(merged_.vertices.size()));
  }
  for (Vertex vertex : list.vertices) {
    vertex.color.a = ghost.shows(vertex.owner) ? multiplied(vertex.color.a, alpha) : 0;
    merged_.vertices.push_back(vertex);
  }
  merged_.sheets.append_range(list.sheets);
}

void GhostView::paint_erased(const Ghost& ghost) {
  const Camera& camera = workspace_.camera;
  std::size_t painted = 0;
  for (const auto& [id, cells] : ghost.erased()) {
    const Item* layer = workspace_.stage().find(id);
    if (layer == nullptr) continue;
    const Layout layout = Layout::of(*layer->record);
    for (const Cell cell : cells) {
      if (!camera.seen().contains(layer->world.point(layout.center(cell)))) continue;
      if (++painted > 4 * most_outlines) return;
      ImDrawList& list = *ImGui::GetWindowDrawList();
      for (const Vec2 corner : layout.outline(cell)) list.PathLineTo(im(camera.to_window(layer->world.point(corner))));
      list.PathFillConvex(shade::with_alpha(difference_color(Difference::What::removed), 130));
    }
  }
}

const DrawList& GhostView::visited(const Viewport& viewport) {
  return painter_.paint(review_.ghost()->stage(review_.visited_scene(), workspace_.images.fonts()), viewport,
                        workspace_.images.source());
}

void GhostView::paint_outlines() {
  Ghost* ghost = review_.ghost();
  if (ghost == nullptr) return;
  const Stage& after = ghost->stage(workspace_.scene()->id, workspace_.images.fonts());
  paint_erased(*ghost);
  const Box seen = workspace_.camera.seen();
  const auto in_view = [&](const Item* item) {
    return item != nullptr && item->parent != nullptr && (item->bounds.empty() || item->bounds.overlaps(seen));
  };
  std::size_t painted = 0;
  for (const Difference& difference : ghost->differences()) {
    if (!in_view(after.find(difference.id)) && !in_view(workspace_.stage().find(difference.id))) continue;
    if (++painted > most_outlines) return;
    paint_difference(difference, after);
  }
}

void GhostView::paint_difference(const Difference& difference, const Stage& after) {
  const Camera& camera = workspace_.camera;
  const Stage& stage = workspace_.stage();
  const Item* now = stage.find(difference.id);
  const Item* then = after.find(difference.id);
  const ImU32 color = difference_color(difference.what);
  const auto box_of = [&](const Stage& holder, const Item& item) {
    const Box bounds = holder.bounds(item);
    return bounds.empty() ? Box{item.world.origin, item.world.origin}.grown(px(12) / camera.zoom) : bounds;
  };
  if (then == nullptr)
    return paint_crossed_out(camera, box_of(stage, *now), difference_color(Difference::What::removed));
  if (now != nullptr && !review_.ghost()->shows(then->index)) {
    return paint_outline(workspace_, *now, color);
  }
  const Box box = box_of(after, *then);
  const bool whole = !then->bounds.empty();
  paint_edged_box(camera, whole ? then->world : Transform{}, whole ? then->local : box, color);
  name_area("ghost:" + difference.title, im(camera.to_window(box.min)), im(camera.to_window(box.max)));
  if (now != nullptr && now->world.origin != then->world.origin) {
    paint_arrow(camera.to_window(box_of(stage, *now).center()), camera.to_window(box.center()), color);
  }
}

}  // namespace troupe::editor
