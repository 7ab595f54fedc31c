#include "core/render/paint_sprite.hpp"

namespace troupe {
namespace {

/// About the most quads that one repeating sprite should take, and the most that it may.
constexpr double usual_copies = 16'384;
constexpr double most_copies = 64 * usual_copies;
/// The longest side, in an image's pixels, to which copies are joined.
constexpr int longest_block = 256;

/// How many copies along one side go in one quad, so that this is at least `least` pixels long.
double copies_in_quad(Vec2 side, double least) {
  return std::exp2(std::max(0.0, std::ceil(std::log2(least / length(side)))));
}

/// How many of those can be real copies. What is left is made up by stretching them, which shows only from very far.
int joinable(double copies, int side) {
  int count = 1;
  while (count < copies && 2 * count * side <= longest_block) count *= 2;
  return count;
}

}  // namespace

void SpritePainter::paint(const Item& item, const SpriteLook& sprite, const Transform& to_pixels, Color tint) {
  const Ready& now = ready(*sprite.texture);
  const Box box = sprite.texture->uneven ? sprite.box_of(*now.picture, item.local) : item.local;
  const Vec2 size = box.size();
  const Transform place{
      to_pixels.x * (sprite.flip_x ? -size.x : size.x), to_pixels.y * (sprite.flip_y ? -size.y : size.y),
      to_pixels.point({sprite.flip_x ? box.max.x : box.min.x, sprite.flip_y ? box.max.y : box.min.y})};
  const bool sliced = now.sliced && (sprite.own_width || sprite.own_height);
  if (!sliced && !sprite.repeats()) return easel_.draw(now.print, place, tint);

  std::vector<Print> prints = sliced ? slices(*now.picture, size, to_pixels) : std::vector{now.print};
  if (sprite.repeats()) return repeat(std::move(prints), sprite, place, tint);
  for (const Print& print : prints) easel_.draw(print, place, tint);
}

const SpritePainter::Ready& SpritePainter::ready(const Texture& texture) {
  if (texture.slot >= ready_.size()) ready_.resize(texture.slot + 1);
  Ready& entry = ready_[texture.slot];
  if (entry.picture == nullptr) {
    const Picture& picture = easel_.now(texture);
    entry = {&picture, easel_.prepare(picture), picture.sliced() && easel_.image(picture) != nullptr};
  }
  return entry;
}

std::vector<Print> SpritePainter::slices(const Picture& picture, Vec2 size, const Transform& to_pixels) {
  const auto image = easel_.image(picture);
  // One filter for all the parts, since the two place an edge a little differently, which would leave seams.
  const bool smooth = picture.smooth || (easel_.zoom() < 1 && std::min(length(to_pixels.x), length(to_pixels.y)) < 1) ||
                      (easel_.zoom() < 1 && (size.x < picture.size.x || size.y < picture.size.y));
  const Vec2 share{1 / size.x, 1 / size.y};
  std::vector<Print> prints;
  for (const PicturePart& part : parts_of(picture, *image, size)) {
    prints.push_back(
        {&easel_.cache().levels(image, {part.area}), smooth, Box{part.box.min * share, part.box.max * share}});
  }
  return prints;
}

void SpritePainter::repeat(std::vector<Print> prints, const SpriteLook& sprite, const Transform& place, Color tint) {
  if (prints.empty() || prints.front().levels == nullptr) return;
  ListBuilder& list = easel_.list();
  const Vec2 view = list.view().size();
  const double least = std::max(8.0, std::sqrt(view.x * view.y * static_cast<double>(prints.size()) / usual_copies));
  // Along one axis there is room for a quad to each pixel.
  const double shortest = sprite.repeat_x && sprite.repeat_y ? least : 1;
  const Vec2 copies{sprite.repeat_x ? copies_in_quad(place.x, shortest) : 1,
                    sprite.repeat_y ? copies_in_quad(place.y, shortest) : 1};
  if (Print& print = prints.front(); prints.size() == 1 && !print.part && print.levels->image != nullptr) {
    const PixelArea area = print.levels->cutting.area;
    print.levels = &easel_.cache().levels(print.levels->image,
                                          {area, joinable(copies.x, area.width), joinable(copies.y, area.height)});
  }

  const Transform block{place.x * copies.x, place.y * copies.y, place.origin};
  const auto inward = block.inverse();
  if (!inward) return;
  const Box seen = inward->around(list.view().grown(1));
  const Vec2 first{sprite.repeat_x ? std::floor(seen.min.x) : 0, sprite.repeat_y ? std::floor(seen.min.y) : 0};
  const Vec2 count{sprite.repeat_x ? std::ceil(seen.max.x) - first.x : 1,
                   sprite.repeat_y ? std::ceil(seen.max.y) - first.y : 1};
  if (!(count.x >= 1 && count.y >= 1 && count.x * count.y <= most_copies)) return;
  for (int row = 0; row < count.y && !list.exhausted(); ++row) {
    for (int column = 0; column < count.x; ++column) {
      const Transform copy{block.x, block.y, block.point({first.x + column, first.y + row})};
      for (const Print& print : prints) easel_.draw(print, copy, tint);
    }
  }
}

}  // namespace troupe
