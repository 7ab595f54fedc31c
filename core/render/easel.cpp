#include "core/render/easel.hpp"

namespace troupe {

const Picture& Easel::now(const Reel& reel) {
  if (!reel.animated()) return reel.pictures.front();
  list_.expect_change(reel.next_change(time_));
  return reel.at(time_);
}

const std::shared_ptr<const Image>& Easel::image(const std::string& file) {
  const auto [entry, added] = known_.try_emplace(file);
  if (added && images_ && !file.empty()) {
    if (auto given = images_(file); given != nullptr && !given->pixels.empty()) entry->second = std::move(given);
  }
  return entry->second;
}

Print Easel::prepare(const Picture& picture) {
  const auto& source = image(picture.file);
  if (source == nullptr) return {&cache_.placeholder(), picture.smooth};
  if (!picture.area) return {&cache_.levels(source, {{0, 0, source->width, source->height}}), picture.smooth};
  const PixelArea area = source->within(*picture.area);
  if (area.width == 0 || area.height == 0) return {};
  Print print{&cache_.levels(source, {area}), picture.smooth};
  const Vec2 start = picture.trim_start;
  const Vec2 end{start.x + area.width, start.y + area.height};
  if (start != Vec2{} || end != picture.size) {
    const Vec2 share{1 / picture.size.x, 1 / picture.size.y};
    print.part = Box{start * share, end * share};
  }
  return print;
}

void Easel::draw(const Print& print, const Transform& place, Color tint) {
  if (print.levels == nullptr) return;
  ImageLevels& levels = *print.levels;
  const Transform quad = print.part ? place * onto(*print.part) : place;
  bool smooth = print.smooth;
  std::size_t level = 0;
  if (smooth || zoom_ < 1) {
    const double width = levels.cutting.area.width * levels.cutting.across;
    const double height = levels.cutting.area.height * levels.cutting.down;
    // The picture's pixels for one of the image's, squared, along the side that shrinks less.
    double density = std::max(dot(quad.x, quad.x) / (width * width), dot(quad.y, quad.y) / (height * height));
    // A crisp image stays crisp as the game would show it, and blends only where the view is zoomed out.
    smooth = smooth || density < 0.99;
    for (; smooth && density <= 0.3 && level + 1 < levels.patches.size(); density *= 4) ++level;
  }
  const Patch& patch = cache_.patch(levels, level);
  list_.use(patch, smooth);
  list_.add_quad(quad, patch.area, tint);
}

}  // namespace troupe
