#include "core/render/rasterizer.hpp"

#include <array>
#include <cmath>

#include "core/render/blending.hpp"

namespace troupe {
namespace {

/// Corners snap to 256ths of a pixel, as on a GPU. Whole numbers then give each pixel of a shared edge to one side.
constexpr std::int64_t subpixels = 256;
/// A pixel fainter than this does not change hands.
constexpr int owning_alpha = 32;

struct Point {
  std::int64_t x;
  std::int64_t y;
};

Point snapped(const Vertex& vertex) {
  return {std::llround(static_cast<double>(vertex.x) * subpixels),
          std::llround(static_cast<double>(vertex.y) * subpixels)};
}

std::int64_t floor_divide(std::int64_t a, std::int64_t positive) { return a / positive - (a % positive < 0 ? 1 : 0); }

/// Narrows `[first, end)` to the pixels of a row whose centres are inside a clockwise edge. Of those exactly on it, a
/// top or left edge takes them.
void narrow(Point from, Point to, std::int64_t row, std::int64_t& first, std::int64_t& end) {
  const std::int64_t dx = to.x - from.x;
  const std::int64_t dy = to.y - from.y;
  const bool top_or_left = dy < 0 || (dy == 0 && dx > 0);
  const std::int64_t at_zero =
      dx * (row * subpixels + subpixels / 2 - from.y) - dy * (subpixels / 2 - from.x) - (top_or_left ? 0 : 1);
  if (dy < 0) first = std::max(first, -floor_divide(at_zero, -dy * subpixels));
  if (dy > 0) end = std::min(end, floor_divide(at_zero, dy * subpixels) + 1);
  if (dy == 0 && at_zero < 0) end = first;
}

/// A value that varies linearly over a triangle.
class Slope {
 public:
  Slope(const std::array<Vertex, 3>& corners, double a, double b, double c) {
    const double x1 = static_cast<double>(corners[1].x) - corners[0].x;
    const double y1 = static_cast<double>(corners[1].y) - corners[0].y;
    const double x2 = static_cast<double>(corners[2].x) - corners[0].x;
    const double y2 = static_cast<double>(corners[2].y) - corners[0].y;
    if (const double area = x1 * y2 - x2 * y1; area != 0) {
      per_x_ = ((b - a) * y2 - (c - a) * y1) / area;
      per_y_ = ((c - a) * x1 - (b - a) * x2) / area;
    }
    at_origin_ = a + per_x_ * (0.5 - corners[0].x) + per_y_ * (0.5 - corners[0].y);
  }
  /// At the centre of a pixel.
  double at(int x, int y) const { return at_origin_ + per_x_ * x + per_y_ * y; }

 private:
  double per_x_ = 0;
  double per_y_ = 0;
  double at_origin_ = 0;
};

int pixel_at(double coordinate, int count) { return static_cast<int>(std::clamp(coordinate, 0.0, count - 1.0)); }

Color sample_crisp(const Image& image, double u, double v) {
  return premultiplied(image.at(pixel_at(u, image.width), pixel_at(v, image.height)));
}

Color sample_smooth(const Image& image, double u, double v) {
  const double left = std::floor(u - 0.5);
  const double top = std::floor(v - 0.5);
  const auto right_weight = static_cast<unsigned>((u - 0.5 - left) * 256);
  const auto bottom_weight = static_cast<unsigned>((v - 0.5 - top) * 256);
  const auto texel = [&](double x, double y) {
    return premultiplied(image.at(pixel_at(x, image.width), pixel_at(y, image.height)));
  };
  const std::array near{texel(left, top), texel(left + 1, top), texel(left, top + 1), texel(left + 1, top + 1)};
  const auto mix = [&](std::uint8_t Color::* channel) {
    const unsigned upper = near[0].*channel * (256 - right_weight) + near[1].*channel * right_weight;
    const unsigned lower = near[2].*channel * (256 - right_weight) + near[3].*channel * right_weight;
    return static_cast<std::uint8_t>((upper * (256 - bottom_weight) + lower * bottom_weight + 32768) >> 16);
  };
  return {mix(&Color::r), mix(&Color::g), mix(&Color::b), mix(&Color::a)};
}

/// The premultiplied colour of a triangle at each pixel.
class Shader {
 public:
  Shader(const std::array<Vertex, 3>& corners, const Image& sheet, bool smooth)
      : sheet_(sheet),
        smooth_(smooth),
        flat_(corners[0].color == corners[1].color && corners[0].color == corners[2].color),
        color_(premultiplied(corners[0].color)),
        u_(corners, corners[0].u, corners[1].u, corners[2].u),
        v_(corners, corners[0].v, corners[1].v, corners[2].v),
        channels_{slope(corners, &Color::r), slope(corners, &Color::g), slope(corners, &Color::b),
                  slope(corners, &Color::a)} {}

  Color at(int x, int y) const {
    const double u = u_.at(x, y);
    const double v = v_.at(x, y);
    const Color texel = smooth_ ? sample_smooth(sheet_, u, v) : sample_crisp(sheet_, u, v);
    if (flat_) return multiplied(texel, color_);
    const auto channel = [&](int i) { return static_cast<std::uint8_t>(pixel_at(channels_[i].at(x, y) + 0.5, 256)); };
    return multiplied(texel, {channel(0), channel(1), channel(2), channel(3)});
  }

 private:
  static Slope slope(const std::array<Vertex, 3>& corners, std::uint8_t Color::* channel) {
    const auto of = [&](int i) -> double { return premultiplied(corners[i].color).*channel; };
    return {corners, of(0), of(1), of(2)};
  }

  const Image& sheet_;
  bool smooth_;
  bool flat_;
  Color color_;
  Slope u_;
  Slope v_;
  std::array<Slope, 4> channels_;
};

Color over(Color front, Color back) {
  if (front.a == 255) return front;
  const auto blend = [&](int a, unsigned b) {
    return static_cast<std::uint8_t>(std::min(255, a + multiplied(b, 255U - front.a)));
  };
  return {blend(front.r, back.r), blend(front.g, back.g), blend(front.b, back.b), blend(front.a, back.a)};
}

void draw_triangle(const std::array<Vertex, 3>& corners, const Image& sheet, bool smooth, Image& picture,
                   std::vector<std::uint32_t>* owners) {
  const Point a = snapped(corners[0]);
  Point b = snapped(corners[1]);
  Point c = snapped(corners[2]);
  const std::int64_t area = (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
  if (area == 0) return;
  if (area < 0) std::swap(b, c);

  const Shader shader(corners, sheet, smooth);
  const std::int64_t top = std::max<std::int64_t>(0, std::min({a.y, b.y, c.y}) / subpixels);
  const std::int64_t bottom = std::min<std::int64_t>(picture.height, std::max({a.y, b.y, c.y}) / subpixels + 1);
  for (auto y = static_cast<int>(top); y < bottom; ++y) {
    std::int64_t first = 0;
    std::int64_t end = picture.width;
    narrow(a, b, y, first, end);
    narrow(b, c, y, first, end);
    narrow(c, a, y, first, end);
    if (first >= end) continue;
    for (auto x = static_cast<int>(first); x < end; ++x) {
      const Color color = shader.at(x, y);
      if (color.a == 0) continue;
      picture.at(x, y) = over(color, picture.at(x, y));
      if (owners != nullptr && color.a >= owning_alpha) (*owners)[picture.offset(x, y)] = corners[0].owner;
    }
  }
}

}  // namespace

Image rasterize(const DrawList& list, std::vector<std::uint32_t>* owners) {
  Image picture = Image::filled(list.width, list.height, premultiplied(list.background));
  if (owners != nullptr) owners->assign(picture.pixels.size(), no_owner);
  for (const Batch& batch : list.batches) {
    const Image& sheet = *list.sheets[batch.sheet]->image;
    for (std::uint32_t i = batch.first; i < batch.first + batch.count; i += 3) {
      const auto corner = [&](std::uint32_t offset) { return list.vertices[list.indices[i + offset]]; };
      draw_triangle({corner(0), corner(1), corner(2)}, sheet, batch.smooth, picture, owners);
    }
  }
  for (Color& pixel : picture.pixels) pixel = straightened(pixel);
  return picture;
}

}  // namespace troupe
