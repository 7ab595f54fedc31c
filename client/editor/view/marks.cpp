#include "client/editor/view/marks.hpp"

#include <algorithm>

#include "client/editor/kit/theme.hpp"

namespace troupe::editor {

bool has_mark(const Stage& stage, const Item& item) {
  if (item.draws || !item.visible || item.locked || item.parent == nullptr) return false;
  // A behaviour is nowhere, and the physics tool draws colliders and joints.
  const Record& record = *item.record;
  if ((record.kind != nullptr && record.kind->bare) || record.is("collider") || record.is("joint")) return false;
  const auto shows = [](const Item* inner) { return inner->draws && inner->visible; };
  if (std::ranges::none_of(stage.subtree(item), shows)) return !item.record->is("tilelayer");
  return !std::ranges::contains(
      std::array<std::string_view, 6>{"group", "body", "instance", "tilemap", "tilelayer", "clip"},
      item.record->kind_name());
}

Vec2 clear_spot(Workspace& workspace) {
  const Stage& stage = workspace.stage();
  const double step = px(56) / workspace.camera.zoom;
  Vec2 spot = workspace.camera.center;
  const auto covers = [&](const Item* item) {
    return length(item->world.origin - spot) < step / 2 && has_mark(stage, *item);
  };
  for (int tries = 0; tries < 3 && std::ranges::any_of(stage.blanks(), covers); ++tries) spot.y += step;
  return spot;
}

std::vector<const Item*> pick_at(Workspace& workspace, Vec2 pixel, const Pickable& pickable) {
  const Stage& stage = workspace.stage();
  const Vec2 point = workspace.camera.to_scene(pixel);
  const Box reach = Box{point, point}.grown(px(mark_radius) / workspace.camera.zoom);
  std::vector<const Item*> found;
  for (const Item* item : stage.blanks()) {
    if (pickable.marks && reach.contains(item->world.origin) && has_mark(stage, *item)) found.push_back(item);
  }
  std::ranges::sort(found, std::greater(), &Item::index);
  for (const Item* item :
       items_at(stage, point, px(2) / workspace.camera.zoom, workspace.images.source(), pickable.drawn)) {
    if (!item->locked) found.push_back(item);
  }
  std::ranges::stable_partition(found, [](const Item* item) { return !is_tiles(*item); });
  return found;
}

std::vector<const Item*> Marquee::pick(Workspace& workspace, Vec2 to, const Pickable& pickable) {
  const Stage& stage = workspace.stage();
  const std::pair now{workspace.stage_version(), pickable.drawn.camera};
  if (std::exchange(searched_, now) != now || !search_) {
    const std::vector<const Item*> beneath = items_at(stage, from_, 0, {}, pickable.drawn);
    search_.emplace(stage, pickable.drawn, [&](const Item& item) {
      return !item.locked && !is_tiles(item) && !std::ranges::contains(beneath, &item);
    });
  }
  Box box{from_, from_};
  box.add(to);
  std::vector<const Item*> found = search_->touching(box, pickable.drawn.time);
  std::vector<const Item*> marked;
  for (const Item* item : stage.blanks()) {
    if (!pickable.marks || !box.contains(item->world.origin)) continue;
    // A group would bring along all that it holds, also what is outside the marquee.
    if (item->record->children.empty() && has_mark(stage, *item)) marked.push_back(item);
  }
  std::ranges::sort(marked, {}, &Item::index);
  found.append_range(marked);
  return found;
}

}  // namespace troupe::editor
