#include "core/render/effort.hpp"

#include "core/base/geometry.hpp"
#include "core/render/claims.hpp"
#include "core/render/shading.hpp"

namespace troupe {
namespace {

// In nanoseconds.
constexpr double per_triangle = 80;
constexpr double per_row = 15;
constexpr double per_upright_pixel = 2.2;
constexpr double per_turned_pixel = 4.5;
constexpr double smooth_factor = 2;
/// More than one takes, since this also bounds their memory.
constexpr double per_claim = 80;

double strips_in(const Box& box) {
  return box.empty() ? 0 : (box.size().y + 1) * (box.size().x / Claims::strip_width + 1);
}

}  // namespace

Effort effort_of(const DrawList& list) {
  const Vec2 size{static_cast<double>(list.width), static_cast<double>(list.height)};
  Effort effort;
  double claims = 0;
  // An item claims a strip once, however many of its triangles reach it.
  std::uint32_t owner = no_owner;
  Box owners_box;
  double owners_strips = 0;
  const auto close_owner = [&] {
    claims += std::min(std::exchange(owners_strips, 0), strips_in(std::exchange(owners_box, {})));
  };

  for (const Batch& batch : list.batches) {
    for (std::uint32_t i = batch.first; i < batch.first + batch.count; i += 3) {
      const Vertex& a = list.vertices[list.indices[i]];
      const Vertex& b = list.vertices[list.indices[i + 1]];
      const Vertex& c = list.vertices[list.indices[i + 2]];
      if (std::exchange(owner, a.owner) != a.owner) close_owner();
      const Box box{
          {std::max(std::min({a.x, b.x, c.x}), 0.0F), std::max(std::min({a.y, b.y, c.y}), 0.0F)},
          {std::min<double>(std::max({a.x, b.x, c.x}), size.x), std::min<double>(std::max({a.y, b.y, c.y}), size.y)}};
      const double rows = std::max(box.size().y, 0.0);
      effort.drawing_seconds += per_triangle + rows * per_row;
      if (box.empty()) continue;

      const double whole = std::abs(cross({b.x - a.x, b.y - a.y}, {c.x - a.x, c.y - a.y})) / 2;
      // Half of an upright box, which has a path of its own.
      const bool upright =
          b.color == a.color && c.color == a.color && ((a.y == b.y && b.x == c.x) || (b.y == c.y && c.x == a.x));
      const double pixels = std::min(whole, box.size().x * rows / (upright ? 2 : 1));
      effort.pixels += pixels;
      effort.drawing_seconds +=
          pixels * (upright ? per_upright_pixel : per_turned_pixel) * (batch.smooth ? smooth_factor : 1);
      owners_box.add(box);
      owners_strips += rows + 1 + pixels / Claims::strip_width;
    }
  }
  close_owner();
  effort.drawing_seconds /= 1e9;
  effort.counting_seconds = effort.drawing_seconds / 2 + claims * per_claim / 1e9;
  for (const auto& sheet : list.sheets) {
    if (sheet->rendering == nullptr) continue;
    const Effort inner = effort_of(sheet->rendering->list);
    effort.pixels += inner.pixels;
    effort.drawing_seconds += inner.drawing_seconds + shading_seconds(*sheet->rendering);
  }
  return effort;
}

}  // namespace troupe
