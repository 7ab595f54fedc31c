#include "client/editor/physics/debug_drawing.hpp"

#include "client/editor/kit/widgets.hpp"
#include "client/editor/physics/looks.hpp"

namespace troupe::editor {

void draw_physics_debug(ImDrawList& list, const runtime::World& world, const runtime::RunningScene& scene,
                        const Transform& to_screen) {
  // More would be a haze, and slow the game that they are to explain.
  constexpr std::size_t most_lines = 30'000;
  const auto to_scene = to_screen.inverse();
  if (!to_scene) return;
  const Box seen = to_scene->around({vec(list.GetClipRectMin()), vec(list.GetClipRectMax())});
  std::vector<runtime::DebugLine> lines = world.physics().debug_lines(scene, seen);
  std::ranges::stable_sort(lines, {}, &runtime::DebugLine::role);
  const auto shown = std::span(lines).last(std::min(lines.size(), most_lines));
  Box covered;
  for (const runtime::DebugLine& line : shown) {
    list.AddLine(im(to_screen.point(line.from)), im(to_screen.point(line.to)), physics_edge, 3.5F * kit().scale);
    for (const Vec2 end : {line.from, line.to}) covered.add(to_screen.point(end));
  }
  for (const runtime::DebugLine& line : shown)
    list.AddLine(im(to_screen.point(line.from)), im(to_screen.point(line.to)), color_of(line.role), 1.5F * kit().scale);
  if (!shown.empty()) name_area("Physics drawing", im(covered.min), im(covered.max));
}

}  // namespace troupe::editor
