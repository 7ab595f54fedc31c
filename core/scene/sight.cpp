#include "core/scene/sight.hpp"

#include "core/schema/drawing_properties.hpp"

namespace troupe {

Sight::Sight(const Stage& stage, const RecordId& camera) {
  const Item* item = camera ? stage.find(camera) : nullptr;
  if (item == nullptr || !item->record->is("camera")) return;
  const Json& names = read(item->record->values.if_contains(props::sees.key), props::sees);
  for (const Json& name : names.get_array()) layers_.emplace_back(name.get_string());
  std::ranges::sort(layers_);
}

Box overlap_of(const Box& a, const Box& b) {
  const Box shared{{std::max(a.min.x, b.min.x), std::max(a.min.y, b.min.y)},
                   {std::min(a.max.x, b.max.x), std::min(a.max.y, b.max.y)}};
  return shared.empty() ? Box{} : shared;
}

Box within_clips(Box box, const Item& item, const Item* top) {
  const std::size_t first = top != nullptr ? top->index : 0;
  for (const Item* clip = item.clip; clip != nullptr && clip->index >= first && !box.empty(); clip = clip->clip) {
    box = overlap_of(box, clip->bounds);
  }
  return box;
}

}  // namespace troupe
