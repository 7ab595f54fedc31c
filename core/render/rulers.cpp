#include "core/render/rulers.hpp"

#include <fmt/format.h>

namespace troupe {
namespace {

constexpr Color ink{255, 255, 255};
constexpr Color ground{0, 0, 0};
constexpr double tick_length = 7;
constexpr double least_gap = 80;

/// Draws a tick of the top edge, or with `upright` one of the left, unless its number has no room.
void draw_tick(Overlay& overlay, const Tick& tick, bool upright, std::vector<Box>& plates) {
  const TextBlock text = overlay.set(fmt::format("{}={}", upright ? 'y' : 'x', tick.text), ink);
  const Vec2 size = Overlay::plate_size(text);
  const auto turned = [&](Vec2 point) { return upright ? Vec2{point.y, point.x} : point; };
  const double length = turned(size).x;
  const double room = turned(overlay.view().max).x - length;
  const double at = std::round(tick.at);
  const Vec2 corner = turned({std::max(0.0, std::min(at - std::floor(length / 2), room)), tick_length});
  const Box plate{corner, corner + size};
  const auto collides = [&](const Box& other) { return other.overlaps(plate); };
  if (!overlay.view().contains(plate.max) || std::ranges::any_of(plates, collides)) return;
  overlay.fill({turned({at - 2, 0}), turned({at + 2, tick_length})}, ground);
  overlay.fill({turned({at - 1, 0}), turned({at + 1, tick_length})}, ink);
  overlay.write(text, plate, ground);
  plates.push_back(plate);
}

}  // namespace

std::vector<Tick> ticks_along(double origin, double zoom, int pixels, double gap) {
  const double least = gap / zoom;
  const double power = std::pow(10, std::floor(std::log10(least)));
  double step = 10 * power;
  for (const double factor : {5, 2, 1}) {
    if (factor * power >= least) step = factor * power;
  }
  const int decimals = std::max(0, -static_cast<int>(std::floor(std::log10(step) + 1e-9)));
  std::vector<Tick> ticks;
  for (auto count = static_cast<std::int64_t>(std::ceil(origin / step - 1e-6));; ++count) {
    const double value = static_cast<double>(count) * step;
    const double at = (value - origin) * zoom;
    if (at >= pixels) return ticks;
    ticks.push_back({at, fmt::format("{:.{}f}", value, decimals)});
  }
}

std::vector<Box> draw_rulers(Overlay& overlay, const Viewport& view) {
  std::vector<Box> plates;
  for (const Tick& tick : ticks_along(view.origin.x, view.zoom, view.width, least_gap))
    draw_tick(overlay, tick, false, plates);
  for (const Tick& tick : ticks_along(view.origin.y, view.zoom, view.height, least_gap))
    draw_tick(overlay, tick, true, plates);
  return plates;
}

}  // namespace troupe
