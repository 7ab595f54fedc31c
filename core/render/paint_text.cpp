#include "core/render/paint_text.hpp"

namespace troupe {
namespace {

// Font sizes in pixels. Outside this range, glyphs of the nearest size are scaled.
constexpr double smallest_size = 4;
constexpr double largest_size = 640;
/// Above this, sizes come in coarser steps, so that zooming does not fill the atlas with large glyphs.
constexpr double largest_exact_size = 96;

double glyph_size(double wanted) {
  if (wanted > largest_exact_size)
    return std::min(largest_size, std::round(std::exp2(std::ceil(4 * std::log2(wanted)) / 4)));
  return std::round(std::max(wanted, smallest_size) * glyph_steps) / glyph_steps;
}

}  // namespace

void paint_text(ListBuilder& list, PatchCache& cache, const TextBlock& text, const Transform& to_pixels, Color tint) {
  const double wanted = text.style.size * std::max(length(to_pixels.x), length(to_pixels.y));
  const double size = glyph_size(wanted);
  const Color color = multiplied(text.style.color, tint);
  // Upright text lands on whole pixels, one for each of the glyph's, which is what makes it sharp.
  const bool exact = to_pixels.x.y == 0 && to_pixels.y.x == 0 && to_pixels.x.x > 0 && to_pixels.x.x == to_pixels.y.y &&
                     wanted >= smallest_size && wanted <= largest_exact_size;
  const Vec2 across = exact ? Vec2{1, 0} : to_pixels.x * (text.style.size / size);
  const Vec2 down = exact ? Vec2{0, 1} : to_pixels.y * (text.style.size / size);
  const Box reach = list.view().grown(2 * wanted);
  const std::shared_ptr<const Font> built_in;

  for (const PlacedGlyph& placed : text.glyphs) {
    Vec2 origin = to_pixels.point(placed.origin);
    if (!reach.contains(origin) || (placed.own_font && text.style.font->bitmap() != nullptr)) continue;
    const std::shared_ptr<const Font>& font = placed.own_font ? text.style.font : built_in;
    GlyphKey key{placed.glyph, text.style.bold, static_cast<int>(size * glyph_steps), 0, font ? font->identity() : 0};
    if (exact) {
      const double x = std::round(origin.x * glyph_steps) / glyph_steps;
      origin = {std::floor(x), std::round(origin.y)};
      key.shift = static_cast<int>((x - origin.x) * glyph_steps);
    }
    const std::size_t known = cache.glyph_count();
    const auto& [patch, left, top] = cache.glyph(key, font);
    // Making a glyph's image takes as long, and as much room, as many vertices.
    if (cache.glyph_count() != known) list.charge(100 + patch.area.width * patch.area.height / 8);
    if (list.exhausted()) return;
    if (patch.sheet == nullptr) continue;
    list.use(patch, !exact);
    list.add_quad({across * patch.area.width, down * patch.area.height, origin + across * left + down * top},
                  patch.area, color);
  }
}

void paint_bitmap_letters(Easel& easel, const TextBlock& text, const Transform& to_pixels, Color tint) {
  const BitmapFont* font = text.style.font != nullptr ? text.style.font->bitmap() : nullptr;
  if (font == nullptr) return;
  const Color color = multiplied(text.style.color, tint);
  Picture picture{.file = text.style.sheet, .smooth = text.style.smooth, .art = text.style.drawn_sheet};
  for (const PlacedGlyph& placed : text.glyphs) {
    if (easel.list().exhausted()) return;
    if (!placed.own_font) continue;
    const PixelArea& area = font->letters.at(placed.glyph).area;
    picture.area = area;
    picture.size = {static_cast<double>(area.width), static_cast<double>(area.height)};
    const Box box{placed.origin, placed.origin + picture.size * (text.style.size / font->size)};
    if (area.width == 0 || area.height == 0 || !to_pixels.around(box).overlaps(easel.list().view())) continue;
    easel.draw(easel.prepare(picture), to_pixels * onto(box), color);
  }
}

}  // namespace troupe
