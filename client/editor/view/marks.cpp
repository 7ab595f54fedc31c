#include "client/editor/view/marks.hpp"

#include <algorithm>

#include "client/editor/kit/theme.hpp"
#include "core/scene/hit_test.hpp"

namespace troupe::editor {

bool has_mark(const Stage& stage, const Item& item) {
  if (item.draws || !item.visible || item.locked || item.parent == nullptr) return false;
  const auto shows = [](const Item* inner) { return inner->draws && inner->visible; };
  return !item.record->is("group") || std::ranges::none_of(stage.subtree(item), shows);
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

std::vector<const Item*> pick_at(Workspace& workspace, Vec2 pixel) {
  const Stage& stage = workspace.stage();
  const Vec2 point = workspace.camera.to_scene(pixel);
  const Box reach = Box{point, point}.grown(px(mark_radius) / workspace.camera.zoom);
  std::vector<const Item*> found;
  for (const Item* item : stage.blanks()) {
    if (reach.contains(item->world.origin) && has_mark(stage, *item)) found.push_back(item);
  }
  std::ranges::sort(found, std::greater(), &Item::index);
  for (const Item* item : items_at(stage, point, px(2) / workspace.camera.zoom, workspace.images.source())) {
    if (!item->locked) found.push_back(item);
  }
  return found;
}

std::vector<RecordId> pick_in(Workspace& workspace, Vec2 from, Vec2 to) {
  const Stage& stage = workspace.stage();
  Box box{from, from};
  box.add(to);
  const std::vector<const Item*> beneath = items_at(stage, from);
  std::vector<RecordId> ids;
  for (const Item* item : items_touching(stage, box)) {
    if (!item->locked && !std::ranges::contains(beneath, item)) ids.push_back(item->record->id);
  }
  for (const Item* item : stage.items()) {
    // A group would bring along all that it holds, also what is outside the marquee.
    if (item->end == item->index + 1 && box.contains(item->world.origin) && has_mark(stage, *item)) {
      ids.push_back(item->record->id);
    }
  }
  return ids;
}

}  // namespace troupe::editor
