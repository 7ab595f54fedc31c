#include "client/editor/project/snapping.hpp"

#include "core/commands/arranging/lining_up.hpp"
#include "core/scene/shape.hpp"

namespace troupe::editor {
namespace {

using Coordinate = double Vec2::*;

std::array<double, 3> lines_of(const Box& box, Coordinate part) {
  return {box.min.*part, box.center().*part, box.max.*part};
}

std::vector<Box> nearest_boxes(std::span<const Box> boxes, const Box& to) {
  // The nearest so far, with the farthest of them on top.
  std::vector<std::pair<double, const Box*>> heap;
  for (const Box& box : boxes) {
    const Vec2 gap{std::max(std::max(box.min.x - to.max.x, to.min.x - box.max.x), 0.0),
                   std::max(std::max(box.min.y - to.max.y, to.min.y - box.max.y), 0.0)};
    if (heap.size() == Snapper::most_neighbours) {
      if (dot(gap, gap) >= heap.front().first) continue;
      std::ranges::pop_heap(heap);
      heap.pop_back();
    }
    heap.emplace_back(dot(gap, gap), &box);
    std::ranges::push_heap(heap);
  }
  std::ranges::sort_heap(heap);
  std::vector<Box> found;
  for (const auto& [distance, box] : heap) found.push_back(*box);
  return found;
}

void keep_shorter(std::optional<double>& best, double shift) {
  if (!best || std::abs(shift) < std::abs(*best)) best = shift;
}

void add_guides(std::vector<Guide>& guides, const Box& moved, std::span<const Box> others, Coordinate part) {
  for (const double line : lines_of(moved, part)) {
    Box reached;
    for (const Box& other : others) {
      const auto meets = [&](double own) { return std::abs(own - line) < 1e-4; };
      if (std::ranges::any_of(lines_of(other, part), meets)) reached.add(other);
    }
    if (reached.empty()) continue;
    reached.add(moved);
    reached.min.*part = reached.max.*part = line;
    const Guide guide{reached.min, reached.max};
    if (!std::ranges::contains(guides, guide)) guides.push_back(guide);
  }
}

}  // namespace

std::optional<SnapGrid> SnapGrid::of_tilemap(const Stage& stage, const Item* near) {
  while (near != nullptr && !near->record->is("tilemap")) near = near->parent;
  if (near == nullptr) {
    for (const Item* item : stage.blanks()) {
      if (item->visible && (near == nullptr || item->index < near->index) && item->record->is("tilemap")) near = item;
    }
  }
  if (near == nullptr || !near->world.inverse()) return std::nullopt;
  return SnapGrid{Layout::of(*near->record), near->world};
}

bool SnapGrid::upright() const {
  return layout.orientation == Orientation::orthogonal && std::abs(world.x.y) + std::abs(world.y.x) < 1e-9;
}

Vec2 SnapGrid::nearest(Vec2 point) const {
  const Vec2 local = world.inverse().value_or(Transform{}).point(point);
  if (layout.orientation == Orientation::orthogonal) {
    const Vec2 within = local - layout.offset;
    const Vec2 cells{std::round(within.x / layout.cell_size.x), std::round(within.y / layout.cell_size.y)};
    return world.point(layout.offset + cells * layout.cell_size);
  }
  const Cell cell = layout.cell_at(local);
  std::vector<Vec2> spots = layout.outline(cell);
  spots.push_back(layout.center(cell));
  return world.point(std::ranges::min(spots, {}, [&](Vec2 spot) { return length(spot - local); }));
}

Box snap_box(const Stage& stage, const Item& item) {
  const auto* look = std::get_if<ShapeLook>(&item.look);
  if (look == nullptr || item.end > item.index + 1 || !(*look)->strokes()) return drawn_bounds(stage, item);
  const ShapeStyle& style = (*look)->style();
  const bool pointed = style.form == ShapeStyle::Form::polygon || style.form == ShapeStyle::Form::line;
  Box box = pointed ? Box{} : item.world.around(style.box);
  for (const Vec2 point : pointed ? std::span(style.points) : std::span<const Vec2>()) box.add(item.world.point(point));
  return box.empty() ? drawn_bounds(stage, item) : box;
}

std::vector<Box> neighbours_in(const Stage& stage, const Box& seen, std::span<const Item* const> left_out) {
  const auto items = stage.items();
  std::vector<bool> passed(items.size());
  for (const Item* item : left_out) passed[item->index] = true;
  std::vector<Box> boxes;
  for (std::size_t index = 1; index < items.size();) {
    const Item& item = *items[index];
    const bool skipped = passed[index] || !item.visible;
    const bool instance = !item.draws && item.record->is("instance");
    index = skipped || instance ? item.end : index + 1;
    const auto* sprite = std::get_if<SpriteLook>(&item.look);
    if (skipped || std::holds_alternative<TilesLook>(item.look) || (sprite != nullptr && sprite->repeats())) continue;
    const bool leaf = item.end == item.index + 1;
    const Box box = instance || (leaf && sprite == nullptr) ? snap_box(stage, item) : item.bounds;
    if (box.overlaps(seen)) boxes.push_back(box);
  }
  return boxes;
}

Snap Snapper::snap(const Box& moving, Vec2 anchor, Axes axes) const {
  if (grid && !grid->upright()) return {axes.x && axes.y ? grid->nearest(anchor) - anchor : Vec2{}};
  const std::vector<Box> others = nearest_boxes(neighbours, moving);
  std::vector<Coordinate> parts;
  if (axes.x) parts.push_back(&Vec2::x);
  if (axes.y) parts.push_back(&Vec2::y);
  Snap found;
  for (const Coordinate part : parts) {
    std::optional<double> best;
    for (const Box& other : others) {
      for (const double line : lines_of(other, part)) {
        for (const double own : lines_of(moving, part)) keep_shorter(best, line - own);
      }
    }
    if (best && std::abs(*best) > reach) best.reset();
    for (const Vec2 corner : {moving.min, moving.max}) {
      if (grid) keep_shorter(best, (grid->nearest(corner) - corner).*part);
    }
    found.shift.*part = best.value_or(0);
  }
  for (const Coordinate part : parts)
    add_guides(found.guides, {moving.min + found.shift, moving.max + found.shift}, others, part);
  return found;
}

}  // namespace troupe::editor
