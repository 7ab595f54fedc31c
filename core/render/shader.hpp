// Works out the colours of a DrawList's triangles, for whoever wants them.
#pragma once

#include <cmath>

#include "core/render/blending.hpp"
#include "core/render/scan.hpp"

namespace troupe {

/// The pixels of a picture whose centres lie in the box around some `const Vertex*`.
PixelArea area_around(const auto& vertices, int width, int height) {
  float left = (*vertices.begin())->x;
  float top = (*vertices.begin())->y;
  float right = left;
  float bottom = top;
  for (const Vertex* vertex : vertices) {
    left = std::min(left, vertex->x);
    top = std::min(top, vertex->y);
    right = std::max(right, vertex->x);
    bottom = std::max(bottom, vertex->y);
  }
  const int x = first_centre(snapped(left), width);
  const int y = first_centre(snapped(top), height);
  return {x, y, first_centre(snapped(right), width) - x, first_centre(snapped(bottom), height) - y};
}

/// A triangle, or two that make a box of one colour with the sheet upright on it, as most sprites and glyphs do.
struct Figure {
  const Image* sheet;
  bool smooth;
  bool glows;
  bool box;
  /// For a box, those of its first triangle.
  Triangle corners;

  /// The one that starts, and the one that ends, at a place in `DrawList::indices`.
  static Figure starting(const DrawList& list, const Batch& batch, std::uint32_t at) {
    return of(list, batch, at, at + 6 <= batch.first + batch.count && is_box(list, at));
  }
  static Figure ending(const DrawList& list, const Batch& batch, std::uint32_t at) {
    const bool box = at >= batch.first + 6 && is_box(list, at - 6);
    return of(list, batch, at - (box ? 6 : 3), box);
  }

  std::uint32_t index_count() const { return box ? 6 : 3; }
  PixelArea area(int width, int height) const { return area_around(corners, width, height); }

 private:
  static Figure of(const DrawList& list, const Batch& batch, std::uint32_t at, bool box) {
    const auto corner = [&](std::uint32_t i) { return &list.vertices[list.indices[at + i]]; };
    return {list.sheets[batch.sheet]->image.get(), batch.smooth, batch.glows, box, {corner(0), corner(1), corner(2)}};
  }
  static bool is_box(const DrawList& list, std::uint32_t at) {
    const std::uint32_t* indices = &list.indices[at];
    if (indices[3] != indices[0] || indices[4] != indices[2]) return false;
    const Vertex& a = list.vertices[indices[0]];
    const Vertex& b = list.vertices[indices[1]];
    const Vertex& c = list.vertices[indices[2]];
    const Vertex& d = list.vertices[indices[5]];
    return a.y == b.y && b.x == c.x && c.y == d.y && d.x == a.x && a.v == b.v && b.u == c.u && c.v == d.v &&
           d.u == a.u && a.color == b.color && a.color == c.color && a.color == d.color;
  }
};

/// Where four pixels fall along one side of a sheet.
struct Lookup {
  Ints near;
  /// For a smooth lookup, the next texel and its share in 256ths.
  Ints far;
  Pairs weight;
  /// Whether the texels are known to lie side by side, and so can be read at once.
  bool in_a_row;

  template <bool smooth>
  static Lookup of(const Slope& slope, int x, int y, int side) {
    if (!smooth) return {slope.at(x, y, 0, side - 1), Ints{}, Pairs{}, false};
    const Ints place = slope.at(x, y, -0.5, side - 1, 256);
    const Ints near = place >> 8;
    return {near, near - (near < side - 1), paired(std::bit_cast<Words>(place & 255)), false};
  }
};

/// Calls `sink.take(y, first, end, shade)` for each row of a Figure, where `shade(x)` gives the premultiplied
/// `Sink::Pixels` from `x` on, and `x` is `first` plus a multiple of four. Those past `end` may be anything.
template <class Sink>
class Shader {
 public:
  Shader(const DrawList& list, Sink& sink) : width_(list.width), height_(list.height), sink_(sink) {}

  void shade(const Figure& figure) {
    const Vertex& a = *figure.corners[0];
    const auto same_place = [&](const Vertex* b) { return b->u == a.u && b->v == a.v; };
    const auto centred = [](float place, int side) {
      return place > 0 && place < static_cast<float>(side) &&
             place - static_cast<float>(static_cast<int>(place)) == 0.5F;
    };
    if (std::ranges::all_of(figure.corners, same_place) && centred(a.u, figure.sheet->width) &&
        centred(a.v, figure.sheet->height)) {
      shade_plain(figure, figure.sheet->at(static_cast<int>(a.u), static_cast<int>(a.v)));
    } else if (figure.box) {
      figure.smooth ? shade_box<true>(figure) : shade_box<false>(figure);
    } else {
      figure.smooth ? shade_turned<true>(figure) : shade_turned<false>(figure);
    }
  }

 private:
  using Pixels = Sink::Pixels;

  static Pixels all(Color color) { return Pixels::premultiplying(four_times(color)); }
  static Pixels product(Pixels a, Pixels b) {
    return Pixels::each([](Pairs x, Pairs y) { return multiplied(x, y); }, a, b);
  }
  static Slope slope_of(const Triangle& corners, float Vertex::* value) {
    return {corners, corners[0]->*value, corners[1]->*value, corners[2]->*value};
  }

  /// `read(row, column)` gives four texels of the near or the far rows and columns.
  template <bool smooth>
  static Pixels sample(const auto& read, const Lookup& rows, const Lookup& columns) {
    const auto texels = [&](Ints row, Ints column) { return Pixels::premultiplying(read(row, column)); };
    if (!smooth) return texels(rows.near, columns.near);
    const auto mix = [&](Pairs a, Pairs b, Pairs c, Pairs d) {
      return mixed_down(mixed_across(a, b, columns.weight), mixed_across(c, d, columns.weight), rows.weight);
    };
    return Pixels::each(mix, texels(rows.near, columns.near), texels(rows.near, columns.far),
                        texels(rows.far, columns.near), texels(rows.far, columns.far));
  }
  static Words gather(const Color* texels, Ints offsets) {
    const auto at = [&](int i) { return std::bit_cast<std::uint32_t>(texels[offsets[i]]); };
    return Words{at(0), at(1), at(2), at(3)};
  }

  /// Every row looks up the same columns, so they are found once.
  template <bool smooth>
  [[gnu::flatten]] void shade_box(const Figure& figure) {
    const PixelArea area = figure.area(width_, height_);
    const Color* texels = figure.sheet->pixels.data();
    const int width = figure.sheet->width;
    const Slope u = slope_of(figure.corners, &Vertex::u);
    const Slope v = slope_of(figure.corners, &Vertex::v);
    const auto steps_by_one = [](Ints at) { return at[1] == at[0] + 1 && at[2] == at[0] + 2 && at[3] == at[0] + 3; };
    columns_.clear();
    for (int x = area.x; x < area.x + area.width; x += 4) {
      Lookup& columns = columns_.emplace_back(Lookup::of<smooth>(u, x, area.y, width));
      columns.in_a_row = steps_by_one(columns.near) && (!smooth || steps_by_one(columns.far));
    }
    const bool tinted = figure.corners[0]->color != Color{};
    const Pixels tint = all(figure.corners[0]->color);
    const Lookup* lookups = columns_.data();
    for (int y = area.y; y < area.y + area.height; ++y) {
      const Lookup rows = Lookup::of<smooth>(v, area.x, y, figure.sheet->height);
      sink_.take(y, area.x, area.x + area.width, [=](int x) {
        const Lookup& columns = lookups[static_cast<unsigned>(x - area.x) / 4];
        const auto read = [&](Ints row, Ints column) {
          const Color* start = texels + std::ptrdiff_t{row[0]} * width;
          return columns.in_a_row ? load_four(start + column[0]) : gather(start, column);
        };
        const Pixels texel = sample<smooth>(read, rows, columns);
        return tinted ? product(texel, tint) : texel;
      });
    }
  }

  template <bool smooth>
  void shade_turned(const Figure& figure) {
    const Color* texels = figure.sheet->pixels.data();
    const int width = figure.sheet->width;
    const int height = figure.sheet->height;
    const Slope u = slope_of(figure.corners, &Vertex::u);
    const Slope v = slope_of(figure.corners, &Vertex::v);
    tint(figure, [=](int x, int y) {
      const auto read = [&](Ints row, Ints column) { return gather(texels, row * width + column); };
      return sample<smooth>(read, Lookup::of<smooth>(v, x, y, height), Lookup::of<smooth>(u, x, y, width));
    });
  }

  /// For shapes, which take one texel.
  void shade_plain(const Figure& figure, Color texel) {
    if (!figure.box) return tint(figure, [pixels = all(texel)](int, int) { return pixels; });
    const PixelArea area = figure.area(width_, height_);
    const Pixels color = product(all(texel), all(figure.corners[0]->color));
    for (int y = area.y; y < area.y + area.height; ++y)
      sink_.take(y, area.x, area.x + area.width, [=](int) { return color; });
  }

  /// Gives the sink `texels(x, y)` times the corners' colours.
  [[gnu::flatten]] void tint(const Figure& figure, const auto texels) {
    const Triangle& corners = figure.corners;
    if (corners[0]->color == corners[1]->color && corners[0]->color == corners[2]->color) {
      return fill(corners,
                  [texels, color = all(corners[0]->color)](int x, int y) { return product(texels(x, y), color); });
    }
    const Color a = premultiplied(corners[0]->color);
    const Color b = premultiplied(corners[1]->color);
    const Color c = premultiplied(corners[2]->color);
    const std::array slopes{Slope(corners, a.r, b.r, c.r), Slope(corners, a.g, b.g, c.g), Slope(corners, a.b, b.b, c.b),
                            Slope(corners, a.a, b.a, c.a)};
    fill(corners, [&](int x, int y) {
      return product(texels(x, y), Pixels::of_channels([&](int i) { return slopes[i].at(x, y, 0.5, 255); }));
    });
  }

  void fill(const Triangle& corners, const auto& shade) {
    scan(corners, width_, height_,
         [&](int y, int first, int end) { sink_.take(y, first, end, [&](int x) { return shade(x, y); }); });
  }

  int width_;
  int height_;
  Sink& sink_;
  std::vector<Lookup> columns_;
};

}  // namespace troupe
