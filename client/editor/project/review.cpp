#include "client/editor/project/review.hpp"

#include "core/base/text.hpp"

namespace troupe::editor {

void Review::update() {
  if (visited_ && attention() != attention_before_visit_) {
    end_visit();
    workspace_.selection.empty() ? workspace_.frame_scene() : workspace_.frame(workspace_.selection.ids());
  }
}

void Review::show(std::shared_ptr<Ghost> ghost) {
  ghost_ = std::move(ghost);
  if (!ghost_ || ghost_->model().find_live(visited_) == nullptr) end_visit();
  ++version_;
}

void Review::bring_into_view() {
  if (ghost_) workspace_.bring_into_view(open_scene_of(ghost_->differences()));
}

std::pair<const Record*, std::uint64_t> Review::attention() {
  return {workspace_.scene(), workspace_.selection.version()};
}

Box Review::open_scene_of(std::span<const Difference> differences) {
  RecordId scene;
  for (const Difference& difference : differences) {
    const Record* record = ghost_->model().find(difference.id);
    const Record* home = record != nullptr ? record->home() : nullptr;
    if (home == nullptr || !home->holds_objects()) continue;
    if (!scene || (workspace_.scene() != nullptr && home->id == workspace_.scene()->id)) scene = home->id;
  }
  const bool exists = workspace_.model().find_live(scene) != nullptr;
  if (!exists && ghost_->model().find_live(scene) == nullptr) return {};
  if (exists) {
    end_visit();
    workspace_.open_scene(scene);
  } else {
    if (!visited_) camera_before_visit_ = workspace_.camera;
    workspace_.selection.set({});
    attention_before_visit_ = attention();
    visited_ = scene;
  }
  Box box;
  for (const Stage* stage : {&ghost_->stage(scene), &workspace_.stage()}) {
    for (const Difference& difference : differences) {
      if (const Item* item = stage->find(difference.id)) box.add(extent_of(*stage, *item));
    }
    if (!exists) break;
  }
  return box;
}

void Review::go_to(const Difference& difference) {
  const Box box = open_scene_of({&difference, 1});
  if (!box.empty()) return workspace_.frame(box, workspace_.visiting_zoom());
  if (workspace_.model().find_live(difference.id) != nullptr) return workspace_.go_to(difference.id);
  workspace_.log.add(Level::info, fmt::format("{} is not in any scene.", in_quotes(difference.title)));
}

void Review::end_visit() {
  if (std::exchange(visited_, {})) workspace_.camera.look_at(camera_before_visit_.center, camera_before_visit_.zoom);
}

}  // namespace troupe::editor
