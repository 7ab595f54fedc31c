#include "core/render/easel.hpp"

#include "core/scene/artwork.hpp"
#include "core/scene/sight.hpp"

namespace troupe {
namespace {

/// From the effort of drawing vector art, so that the usual limit on work is about two seconds of it.
std::size_t as_vertices(double effort) { return static_cast<std::size_t>(effort / 400); }

}  // namespace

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

std::shared_ptr<const Image> Easel::image(const Picture& picture) {
  if (picture.art == nullptr) return image(picture.file);
  list_.charge(as_vertices(picture.art->effort_due()));
  if (list_.exhausted()) return nullptr;
  auto drawn = image_of(picture, images_);
  cache_.tie(drawn, picture.art);
  return drawn;
}

Print Easel::prepare(const Picture& picture) {
  if (ImageLevels* live = picture.live && live_ ? live_(picture) : nullptr) return {live, picture.smooth};
  const auto source = image(picture);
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

void Easel::draw(const Print& print, std::span<const Quad> quads) {
  if (print.levels == nullptr || print.part || print.levels->sharp != nullptr) {
    for (const Quad& quad : quads) draw(print, quad.place(), quad.color);
    return;
  }
  const Vec2 size = print.levels->cutting.size();
  const auto detail_of = [&, across = static_cast<float>(1 / (size.x * size.x)),
                          down = static_cast<float>(1 / (size.y * size.y))](const Quad& quad) {
    if (!print.smooth && zoom_ >= 1) return Print::Detail();
    return print.detail_for(std::max((quad.across_x * quad.across_x + quad.across_y * quad.across_y) * across,
                                     (quad.down_x * quad.down_x + quad.down_y * quad.down_y) * down));
  };
  while (!quads.empty()) {
    const Print::Detail detail = detail_of(quads.front());
    std::size_t count = 1;
    while (count < quads.size() && detail_of(quads[count]) == detail) ++count;
    const Patch& patch = cache_.patch(*print.levels, detail.first);
    list_.use(patch, detail.second);
    list_.add_quads(quads.first(count), patch.area);
    quads = quads.subspan(count);
  }
}

/// Draws only the squares that are in view, so that the closest zoom costs no more than any other.
void Easel::draw_sharply(ImageLevels& levels, const Transform& quad, double density, Color tint) {
  constexpr int side = 384;
  constexpr int closest_level = 8;
  // A picture that is stretched one way only would ask for very many.
  constexpr double most_squares = 400;
  const auto inward = quad.inverse();
  if (!inward) return;
  const Box seen = overlap_of(inward->around(list_.view()), {{0, 0}, {1, 1}});
  if (seen.empty()) return;
  const PixelArea& cut = levels.cutting.area;
  int level = static_cast<int>(std::min<double>(std::ceil(std::log2(density) / 2 - 0.01), closest_level));
  const auto squares_along = [&](double share, int pixels) { return std::ldexp(share * pixels, level) / side + 1; };
  while (level > 0 && squares_along(seen.size().x, cut.width) * squares_along(seen.size().y, cut.height) > most_squares)
    --level;
  const int width = cut.width << level;
  const int height = cut.height << level;
  for (int y = static_cast<int>(seen.min.y * height) / side * side; y < seen.max.y * height; y += side) {
    for (int x = static_cast<int>(seen.min.x * width) / side * side; x < seen.max.x * width && !list_.exhausted();
         x += side) {
      const PixelArea area{(cut.x << level) + x, (cut.y << level) + y, std::min(side, width - x),
                           std::min(side, height - y)};
      const std::array place{level, x / side, y / side};
      if (!levels.squares.contains(place))
        list_.charge(static_cast<std::size_t>(area.width) * area.height / 16 +
                     as_vertices(art::effort_of(*levels.sharp->drawing(), area, std::ldexp(1, level))));
      const Patch& patch = cache_.square(levels, place, area, images_);
      const Vec2 share{1.0 / width, 1.0 / height};
      list_.use(patch, true);
      list_.add_quad(
          quad * onto({Vec2{1.0 * x, 1.0 * y} * share, Vec2{1.0 * x + area.width, 1.0 * y + area.height} * share}),
          patch.area, tint);
    }
  }
}

}  // namespace troupe
