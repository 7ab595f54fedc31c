#include "core/render/footprints.hpp"

#include <utility>

#include "core/base/prefetch.hpp"

namespace troupe {

void Footprints::begin(const Stage& stage, double zoom) {
  slides_ = stage.slides();
  followed_ = slides_->size();
  rounds_ = 0;
  zoom_ = zoom;
  runs_.assign(stage.items().size(), {});
}

bool Footprints::follow(const Stage& stage, std::span<Vertex> vertices) {
  // Each round adds a rounding error, and so many stay below `tie_break`.
  constexpr int most_rounds = 120;
  const bool follows = slides_ != nullptr && slides_ == stage.slides() && ++rounds_ <= most_rounds &&
                       std::ranges::all_of(std::span(*slides_).subspan(std::exchange(followed_, slides_->size())),
                                           [&](const Stage::Slide& slid) { return slide(slid, vertices); });
  if (!follows) forget();
  return follows;
}

bool Footprints::slide(const Stage::Slide& slid, std::span<Vertex> vertices) const {
  const std::span<const Run> runs = std::span(runs_).subspan(slid.first, slid.end - slid.first);
  const Vec2 way = slid.way * zoom_;
  // From much farther away, a vertex would not come back to where it was.
  constexpr double farthest = 1024;
  if (std::max(std::abs(way.x), std::abs(way.y)) > farthest) return false;
  for (const Run& run : runs) {
    if (!run.is_noted()) return false;
    // The processor reads ahead by itself only within a page.
    constexpr std::size_t vertices_ahead = 128;
    if (const std::size_t ahead = run.first + vertices_ahead; ahead + 4 < vertices.size())
      prefetch(&vertices[ahead], &vertices[ahead + 3]);
    for (Vertex& vertex : vertices.subspan(run.first, run.end - run.first)) {
      vertex.x += static_cast<float>(way.x);
      vertex.y += static_cast<float>(way.y);
    }
  }
  return true;
}

}  // namespace troupe
