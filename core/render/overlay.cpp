#include "core/render/overlay.hpp"

#include "core/render/paint_text.hpp"
#include "core/render/rasterizer.hpp"

namespace troupe {
namespace {

constexpr double font_size = 13;
constexpr double padding = 3;

}  // namespace

Overlay::Overlay(int width, int height) { list_.begin(width, height, {}); }

TextBlock Overlay::set(std::string text, Color color) const {
  return typesetter_.set({.text = std::move(text), .size = font_size, .bold = true, .color = color});
}

Vec2 Overlay::plate_size(const TextBlock& text) {
  return {std::ceil(text.box.size().x) + 2 * padding, std::ceil(text.box.size().y)};
}

void Overlay::fill(const Box& box, Color color) {
  const Patch& white = cache_.white();
  list_.use(white, false);
  list_.add_quad({{box.size().x, 0}, {0, box.size().y}, box.min}, white.area, color);
}

void Overlay::frame(const Box& box, Color color) {
  fill({box.min, {box.max.x, box.min.y + 1}}, color);
  fill({{box.min.x, box.max.y - 1}, box.max}, color);
  fill({box.min, {box.min.x + 1, box.max.y}}, color);
  fill({{box.max.x - 1, box.min.y}, box.max}, color);
}

void Overlay::write(const TextBlock& text, const Box& plate, Color plate_color) {
  fill(plate, plate_color);
  paint_text(list_, cache_, text, {.origin = plate.min + Vec2{padding, 0}}, {});
}

Image Overlay::laid_over(Image picture) { return rasterize_over(std::move(picture), list_.finish()); }

}  // namespace troupe
