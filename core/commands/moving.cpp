#include "core/commands/moving.hpp"

namespace troupe {

Result<> hold_still(Step& step, const Record& record, const Transform& world) {
  const auto into_parent = record.parent->world().inverse();
  if (!into_parent) return {};
  const Pose pose = (*into_parent * world).pose(record.pose());
  return step.assign(record, JsonObject{{props::position.key, to_json(tidy(pose.position))},
                                        {props::rotation.key, tidy(pose.rotation)},
                                        {props::scale.key, to_json(tidy(pose.scale))}});
}

void rehome_children(Draft& draft, const Record& moved) {
  Records below;
  walk(moved, [&](const Record& record, std::size_t depth) {
    if (depth > 0) below.push_back(&record);
    return true;
  });
  for (const Record* record : below) {
    draft.set(*record, "place", Place{record->parent->id, record->place.order, moved.place.home}.json());
  }
}

}  // namespace troupe
