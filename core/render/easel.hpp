// Draws pictures into a list during one paint, choosing for each the filter and the level of detail.
#pragma once

#include "core/render/list_builder.hpp"
#include "core/render/patch_cache.hpp"
#include "core/scene/pictures.hpp"

namespace troupe {

/// A picture, or a part of one, made ready to be drawn any number of times during one paint.
struct Print {
  /// Null if there is nothing to draw.
  ImageLevels* levels = nullptr;
  bool smooth = false;
  /// The share of the picture's box that has pixels, if that is not all of it.
  std::optional<Box> part;

  /// Which level of detail, and whether it is blended.
  using Detail = std::pair<std::size_t, bool>;
  /// A crisp image stays crisp as the game would show it, and blends only where the view is zoomed out.
  Detail detail_for(double density) const {
    Detail detail{0, smooth || density < 0.99};
    for (; detail.second && density <= 0.3 && detail.first + 1 < levels->patches.size(); density *= 4) ++detail.first;
    return detail;
  }
};

/// Leads from the unit square to `box`.
constexpr Transform onto(const Box& box) { return {{box.size().x, 0}, {0, box.size().y}, box.min}; }

/// Gives what a camera texture shows in this paint, with no image; null if no camera draws into it.
using LiveSource = std::function<ImageLevels*(const Picture&)>;

class Easel {
 public:
  Easel(ListBuilder& list, PatchCache& cache, const ImageSource& images, double zoom, double time, LiveSource live = {})
      : list_(list), cache_(cache), images_(images), zoom_(zoom), time_(time), live_(std::move(live)) {}
  /// One like this that draws into another list.
  Easel over(ListBuilder& list, double zoom) const { return {list, cache_, images_, zoom, time_, live_}; }

  ListBuilder& list() { return list_; }
  PatchCache& cache() { return cache_; }
  double zoom() const { return zoom_; }
  double time() const { return time_; }

  /// The picture that shows at this paint's time. Notes in the list when the next is due.
  const Picture& now(const Reel& reel);
  /// Null if it is not there. The source is asked once a paint.
  const std::shared_ptr<const Image>& image(const std::string& file);
  std::shared_ptr<const Image> image(const Picture& picture);
  /// The placeholder if its image is not there. Takes no notice of slices. Costs two hash lookups.
  Print prepare(const Picture& picture);

  /// `place` leads from the unit square, which is the picture's whole box, to pixels.
  void draw(const Print& print, const Transform& place, Color tint);
  void draw(const Print& print, std::span<const Quad> quads);

 private:
  void draw_sharply(ImageLevels& levels, const Transform& quad, double density, Color tint);

  ListBuilder& list_;
  PatchCache& cache_;
  const ImageSource& images_;
  double zoom_;
  double time_;
  LiveSource live_;
  std::unordered_map<std::string, std::shared_ptr<const Image>> known_;
};

// Inline, since passing a Transform through memory takes as long as the rest of drawing a sprite.
[[gnu::always_inline]] inline void Easel::draw(const Print& print, const Transform& place, Color tint) {
  if (print.levels == nullptr) return;
  ImageLevels& levels = *print.levels;
  const Transform quad = print.part ? place * onto(*print.part) : place;
  Print::Detail detail;
  if (print.smooth || zoom_ < 1) {
    const Vec2 size = levels.cutting.size();
    // The picture's pixels for one of the image's, squared, along the side that shrinks less.
    const double density = std::max(dot(quad.x, quad.x) / (size.x * size.x), dot(quad.y, quad.y) / (size.y * size.y));
    if (levels.sharp != nullptr && density > 1.01) return draw_sharply(levels, Transform(quad), density, tint);
    detail = print.detail_for(density);
  }
  const Patch& patch = cache_.patch(levels, detail.first);
  list_.use(patch, detail.second);
  list_.add_quad(quad, patch.area, tint);
}

}  // namespace troupe
