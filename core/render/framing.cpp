#include "core/render/framing.hpp"

#include "core/base/text.hpp"
#include "core/scene/effects.hpp"
#include "core/scene/sight.hpp"
#include "core/schema/effect_properties.hpp"

namespace troupe {
namespace {

/// The visible items that are not `hidden` or under one of those, in the tree's order, until `visit` returns false.
void for_each_shown(const Stage& stage, std::span<const RecordId> hidden, const auto& visit) {
  const std::unordered_set<RecordId> left_out(hidden.begin(), hidden.end());
  const auto items = stage.items();
  for (std::size_t index = 0; index < items.size();) {
    const Item& item = *items[index];
    const bool shown = item.visible && !left_out.contains(item.record->id);
    index = shown ? index + 1 : item.end;
    if (shown && !visit(item)) return;
  }
}

}  // namespace

Result<> check_scene(const Model& model, const RecordId& scene) {
  const Record* record = model.find_live(scene);
  if (record == nullptr || !(record->is(Family::scene) || record->is("prefab")))
    return fail("There is no scene {}.", in_quotes(scene.text()));
  return {};
}

const Item* first_camera(const Stage& stage, std::span<const RecordId> hidden) {
  const Item* camera = nullptr;
  for_each_shown(stage, hidden, [&](const Item& item) {
    if (item.record->is("camera") && !item.bounds.empty() && !item.record->get(props::camera_target)) camera = &item;
    return camera == nullptr;
  });
  return camera;
}

Box default_area(const Stage& stage, std::span<const RecordId> hidden, double margin) {
  if (const Item* camera = first_camera(stage, hidden)) return camera->bounds;
  Box drawn;
  for_each_shown(stage, hidden, [&](const Item& item) {
    const auto* particles = std::get_if<ParticlesLook>(&item.look);
    if (item.draws)
      drawn.add(within_clips(particles != nullptr ? item.world.around((*particles)->reach) : item.bounds, item));
    return true;
  });
  if (drawn.empty()) return {{0, 0}, props::camera_size.initial};
  drawn = drawn.grown(std::ceil(margin * std::max(drawn.size().x, drawn.size().y)));
  return {{std::floor(drawn.min.x), std::floor(drawn.min.y)}, drawn.max};
}

Result<Viewport> fitted(const Box& area, int width, int height) {
  constexpr double farthest = 1e15;
  const Vec2 size = area.size();
  const double reach =
      std::max({std::abs(area.min.x), std::abs(area.min.y), std::abs(area.max.x), std::abs(area.max.y)});
  if (!area.empty() && reach > farthest) {
    return fail("The area reaches {:.3g} units from the origin. Ask for an area within {:g}.", reach, farthest);
  }
  if (!(size.x > 0 && size.y > 0)) return fail("The area needs a width and a height above zero.");
  // A double must tell parts of a pixel apart, at that distance from the origin.
  if (const double least = std::max(1e-3, reach * 1e-9); std::max(size.x, size.y) < least) {
    return fail("An area of {:.3g} x {:.3g} units is too small to draw there. Ask for one at least {:.3g} wide.",
                size.x, size.y, least);
  }
  const double zoom = std::min(width / size.x, height / size.y);
  const auto pixels = [&](double side) { return std::max(1, static_cast<int>(std::lround(side * zoom))); };
  return Viewport{area.min, zoom, pixels(size.x), pixels(size.y)};
}

}  // namespace troupe
