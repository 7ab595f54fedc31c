#include "core/render/rasterizer.hpp"

#include "core/render/blending.hpp"
#include "core/render/scan.hpp"

namespace troupe {
namespace {

/// Four pixels are drawn at a time, so the last of a picture have these to spill into.
constexpr std::size_t spare_pixels = 3;

/// Where four pixels fall along one side of a sheet.
struct Lookup {
  Ints near;
  /// For a smooth lookup, the next texel and its share in 256ths.
  Ints far;
  Pairs weight;

  static Lookup crisp(const Slope& slope, int x, int y, int side) {
    return {slope.at(x, y, 0, side - 1), Ints{}, Pairs{}};
  }
  static Lookup smooth(const Slope& slope, int x, int y, int side) {
    const Ints place = slope.at(x, y, -0.5, side - 1, 256);
    const Ints near = place >> 8;
    return {near, near - (near < side - 1), paired(std::bit_cast<Words>(place & 255))};
  }
};

FourPixels texels(const Color* pixels, Ints offsets) { return premultiplied(FourPixels::gather(pixels, offsets)); }

FourPixels texels_across(const Color* pixels, Ints rows, const Lookup& columns) {
  return mixed_across(texels(pixels, rows + columns.near), texels(pixels, rows + columns.far), columns.weight);
}

Slope slope_of(const Triangle& corners, float Vertex::* value) {
  return {corners, corners[0]->*value, corners[1]->*value, corners[2]->*value};
}

/// Whether two triangles are a box of one colour, with the sheet upright on it, as most sprites and glyphs are.
bool is_upright_box(std::span<const std::uint32_t> indices, const std::vector<Vertex>& vertices) {
  if (indices.size() < 6 || indices[3] != indices[0] || indices[4] != indices[2]) return false;
  const Vertex& a = vertices[indices[0]];
  const Vertex& b = vertices[indices[1]];
  const Vertex& c = vertices[indices[2]];
  const Vertex& d = vertices[indices[5]];
  return a.y == b.y && b.x == c.x && c.y == d.y && d.x == a.x && a.v == b.v && b.u == c.u && c.v == d.v && d.u == a.u &&
         a.color == b.color && a.color == c.color && a.color == d.color;
}

/// A picture in the making, with its colours premultiplied.
class Canvas {
 public:
  Canvas(Image& picture, Claims* claims) : picture_(picture), claims_(claims) {}

  void draw(const DrawList& list) {
    for (const Batch& batch : list.batches) {
      sheet_ = list.sheets[batch.sheet]->image.get();
      smooth_ = batch.smooth;
      for (auto rest = std::span(list.indices).subspan(batch.first, batch.count); !rest.empty();) {
        const Triangle corners{&list.vertices[rest[0]], &list.vertices[rest[1]], &list.vertices[rest[2]]};
        if (claims_ != nullptr) claims_->begin(corners[0]->owner);
        const bool box = is_upright_box(rest, list.vertices);
        box ? draw_box(corners) : draw_triangle(corners);
        rest = rest.subspan(box ? 6 : 3);
      }
    }
    if (claims_ != nullptr) claims_->finish();
  }

 private:
  /// Lays `shade(x)`, the colours of four pixels from `x` on, over part of a row.
  [[gnu::always_inline]] void blend(int y, int first, int end, const auto& shade) {
    Color* row = &picture_.at(0, y);
    for (int start = first; start < end; start += 32) {
      Words claimed{};
      Words bits{1, 2, 4, 8};
      for (int x = start; x < std::min(end, start + 32); x += 4, bits <<= 4) {
        const FourPixels front = shade(x).first(end - x);
        over(front, FourPixels::load(row + x)).store(row + x);
        claimed |= bits & std::bit_cast<Words>(std::bit_cast<Ints>(front.alpha()) >= Claims::least_alpha);
      }
      if (claims_ != nullptr) claims_->add(start, y, claimed[0] | claimed[1] | claimed[2] | claimed[3]);
    }
  }

  /// `corners` are the box's first triangle. Every row looks up the same columns, so they are found once.
  [[gnu::flatten]] void draw_box(const Triangle& corners) {
    const auto extent = [&](float Vertex::* axis, int count) -> std::pair<int, int> {
      return std::minmax(
          {first_centre(snapped(corners[0]->*axis), count), first_centre(snapped(corners[2]->*axis), count)});
    };
    const auto [left, right] = extent(&Vertex::x, picture_.width);
    const auto [top, bottom] = extent(&Vertex::y, picture_.height);
    if (left == right || top == bottom) return;
    const Slope u = slope_of(corners, &Vertex::u);
    const Slope v = slope_of(corners, &Vertex::v);
    const auto look_up = smooth_ ? Lookup::smooth : Lookup::crisp;
    columns_.clear();
    for (int x = left; x < right; x += 4) columns_.push_back(look_up(u, x, top, sheet_->width));

    const bool tinted = corners[0]->color != Color{};
    const FourPixels tint = FourPixels::all(premultiplied(corners[0]->color));
    upper_.row = lower_.row = -1;
    for (int y = top; y < bottom; ++y) {
      const Lookup rows = look_up(v, left, y, sheet_->height);
      if (upper_.row != rows.near[0] && (lower_.row == rows.near[0] || upper_.row == rows.far[0]))
        std::swap(upper_, lower_);
      const FourPixels* upper = read_row(upper_, rows.near[0]);
      const FourPixels* lower = smooth_ ? read_row(lower_, rows.far[0]) : nullptr;
      blend(y, left, right, [&](int x) {
        const auto at = static_cast<unsigned>(x - left) / 4;
        const FourPixels texel = lower == nullptr ? upper[at] : mixed_down(upper[at], lower[at], rows.weight);
        return tinted ? multiplied(texel, tint) : texel;
      });
    }
  }

  /// One row of the sheet at `columns_`, kept since the picture's next row often needs it too.
  struct SheetRow {
    int row = -1;
    std::vector<FourPixels> texels;
  };
  const FourPixels* read_row(SheetRow& kept, int row) {
    if (kept.texels.size() < columns_.size()) kept.texels.resize(columns_.size());
    if (std::exchange(kept.row, row) != row) {
      const Color* pixels = &sheet_->pixels[sheet_->offset(0, row)];
      std::ranges::transform(columns_, kept.texels.begin(), [pixels, smooth = smooth_](const Lookup& columns) {
        return smooth ? texels_across(pixels, Ints{}, columns) : texels(pixels, columns.near);
      });
    }
    return kept.texels.data();
  }

  void draw_triangle(const Triangle& corners) {
    const Color* pixels = sheet_->pixels.data();
    const int width = sheet_->width;
    const int height = sheet_->height;
    const Vertex& a = *corners[0];
    const auto at_centre = [](float place, int side) {
      return place > 0 && place < side && snapped(place) % subpixels == subpixels / 2;
    };
    const bool one_texel = std::ranges::all_of(corners, [&](const Vertex* b) { return b->u == a.u && b->v == a.v; });
    if (one_texel && at_centre(a.u, width) && at_centre(a.v, height)) {
      const auto texel = FourPixels::all(premultiplied(sheet_->at(static_cast<int>(a.u), static_cast<int>(a.v))));
      return tint_triangle(corners, [texel](int, int) { return texel; });
    }
    const Slope u = slope_of(corners, &Vertex::u);
    const Slope v = slope_of(corners, &Vertex::v);
    if (!smooth_) {
      return tint_triangle(corners, [=](int x, int y) {
        return texels(pixels, Lookup::crisp(v, x, y, height).near * width + Lookup::crisp(u, x, y, width).near);
      });
    }
    tint_triangle(corners, [=](int x, int y) {
      const Lookup columns = Lookup::smooth(u, x, y, width);
      const Lookup rows = Lookup::smooth(v, x, y, height);
      return mixed_down(texels_across(pixels, rows.near * width, columns),
                        texels_across(pixels, rows.far * width, columns), rows.weight);
    });
  }

  /// Draws `sample(x, y)` times the corners' colours.
  void tint_triangle(const Triangle& corners, const auto& sample) {
    const Color a = premultiplied(corners[0]->color);
    if (corners[0]->color == corners[1]->color && corners[0]->color == corners[2]->color) {
      return fill(corners,
                  [sample, tint = FourPixels::all(a)](int x, int y) { return multiplied(sample(x, y), tint); });
    }
    const Color b = premultiplied(corners[1]->color);
    const Color c = premultiplied(corners[2]->color);
    const std::array slopes{Slope(corners, a.r, b.r, c.r), Slope(corners, a.g, b.g, c.g), Slope(corners, a.b, b.b, c.b),
                            Slope(corners, a.a, b.a, c.a)};
    fill(corners, [&](int x, int y) {
      const auto pair = [&](int low, int high) {
        return std::bit_cast<Pairs>(slopes[low].at(x, y, 0.5, 255) | slopes[high].at(x, y, 0.5, 255) << 16);
      };
      return multiplied(sample(x, y), {pair(0, 2), pair(1, 3)});
    });
  }

  [[gnu::flatten]] void fill(const Triangle& corners, const auto shade) {
    scan(corners, picture_.width, picture_.height,
         [&](int y, int first, int end) { blend(y, first, end, [&](int x) { return shade(x, y); }); });
  }

  Image& picture_;
  Claims* claims_;
  const Image* sheet_ = nullptr;
  bool smooth_ = false;
  std::vector<Lookup> columns_;
  SheetRow upper_;
  SheetRow lower_;
};

/// `picture` comes premultiplied and with its spare pixels.
Image finished(Image picture, const DrawList& list, Claims* claims) {
  Canvas(picture, claims).draw(list);
  picture.pixels.resize(picture.offset(0, picture.height));
  for (Color& pixel : picture.pixels) {
    if (pixel.a != 255) pixel = straightened(pixel);
  }
  return picture;
}

}  // namespace

Image rasterize(const DrawList& list, Claims* claims) {
  Image picture{list.width, list.height};
  picture.pixels.assign(picture.offset(0, list.height) + spare_pixels, premultiplied(list.background));
  return finished(std::move(picture), list, claims);
}

Image rasterize_over(Image picture, const DrawList& list) {
  for (Color& pixel : picture.pixels) {
    if (pixel.a != 255) pixel = premultiplied(pixel);
  }
  picture.pixels.resize(picture.pixels.size() + spare_pixels);
  return finished(std::move(picture), list, nullptr);
}

}  // namespace troupe
