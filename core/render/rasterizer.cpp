#include "core/render/rasterizer.hpp"

#include <deque>
#include <ranges>

#include "core/render/shader.hpp"
#include "core/render/shading.hpp"

namespace troupe {
namespace {

/// Four pixels are drawn at a time, so the last of a picture have these to spill into.
constexpr std::size_t spare_pixels = 3;
/// The most pixels that wait to be blended, which take six bytes each.
constexpr std::size_t most_waiting = 4'000'000;

/// A bit for each pixel that something opaque is known to cover.
class Seals {
 public:
  Seals(int width, int height) : words_across_(width / 64 + 2), words_(words_across_ * height) {}

  /// Which of `count` pixels, 32 at most, are not sealed.
  std::uint32_t open(int x, int y, int count) const {
    const std::uint64_t* word = &words_[y * words_across_ + x / 64];
    const int shift = x % 64;
    return ~(word[0] >> shift | word[1] << 1 << (63 - shift)) & ~0U >> (32 - count);
  }
  void seal(int x, int y, std::uint64_t pixels) {
    std::uint64_t* word = &words_[y * words_across_ + x / 64];
    const int shift = x % 64;
    word[0] |= pixels << shift;
    word[1] |= pixels >> 1 >> (63 - shift);
  }
  bool cover(const PixelArea& area) const {
    for (int x = area.x; x < area.x + area.width; x += 32) {
      const int count = std::min(area.x + area.width - x, 32);
      for (int y = area.y; y < area.y + area.height; ++y) {
        if (open(x, y, count) != 0) return false;
      }
    }
    return true;
  }

 private:
  std::size_t words_across_;
  std::vector<std::uint64_t> words_;
};

/// A picture in the making, with its colours premultiplied.
///
/// It goes through the list from the front, so that what lies behind opaque pixels is never worked out, and keeps the
/// colours to blend them from the back. Once too many wait, the rest of the list is blended directly, before them.
class Canvas {
 public:
  using Pixels = FourPixels;

  explicit Canvas(Image& picture) : picture_(picture), seals_(picture.width, picture.height) {}

  void draw(const DrawList& list) {
    Shader shader(list, *this);
    const std::uint32_t rest = keep_front(list, shader);
    direct_ = true;
    for (const Batch& batch : list.batches) {
      for (std::uint32_t at = batch.first; at < std::min(rest, batch.first + batch.count);) {
        const Figure figure = Figure::starting(list, batch, at);
        glows_ = figure.glows;
        if (!seals_.cover(figure.area(list.width, list.height))) shader.shade(figure);
        at += figure.index_count();
      }
    }
    for (const Waiting& four : waiting_ | std::views::reverse) lay_over(four.place, load_four(four.colors.data()));
  }

  void take(int y, int first, int end, const auto& shade) {
    Color* row = &picture_.at(0, y);
    const std::uint32_t channels = glows_ ? 0x00FFFFFF : 0xFFFFFFFF;
    for (int start = first; start < end; start += 32) {
      const int count = std::min(end - start, 32);
      const std::uint32_t open = seals_.open(start, y, count);
      if (open == 0) continue;
      const std::uint32_t opaque = bits_where(count, [&](int i) {
        if ((open >> i & 15) == 0) return Ints{};
        const Words colors = shade(start + i).colors() & first_of_four(count - i) & channels;
        Color* place = row + start + i;
        direct_ ? lay_over(place, colors) : store_four(waiting_.emplace_back(place).colors.data(), colors);
        return colors >> 24 == 255;
      });
      if (!direct_) seals_.seal(start, y, opaque);
    }
  }

 private:
  struct Waiting {
    Color* place;
    std::array<Color, 4> colors;
  };

  /// Returns how many of the list's indices are left.
  std::uint32_t keep_front(const DrawList& list, Shader<Canvas>& shader) {
    for (const Batch& batch : list.batches | std::views::reverse) {
      const auto vertex = [&](std::uint32_t index) { return &list.vertices[index]; };
      for (std::uint32_t at = batch.first + batch.count; at > batch.first;) {
        // A shape has many small triangles, and one look tells whether all of them are covered.
        const std::uint32_t owner = vertex(list.indices[at - 1])->owner;
        std::uint32_t start = at;
        while (start > batch.first && vertex(list.indices[start - 1])->owner == owner) start -= 3;
        const auto vertices = std::span(list.indices).subspan(start, at - start) | std::views::transform(vertex);
        if (seals_.cover(area_around(vertices, list.width, list.height))) at = start;
        while (at > start) {
          const Figure figure = Figure::ending(list, batch, at);
          const PixelArea area = figure.area(list.width, list.height);
          if (4 * waiting_.size() + static_cast<std::size_t>(area.width) * area.height > most_waiting) return at;
          glows_ = figure.glows;
          if (!seals_.cover(area)) shader.shade(figure);
          at -= figure.index_count();
        }
      }
    }
    return 0;
  }

  Image& picture_;
  Seals seals_;
  std::deque<Waiting> waiting_;
  bool direct_ = false;
  bool glows_ = false;
};

/// `picture` comes premultiplied and with its spare pixels.
Image finished(Image picture, const DrawList& list) {
  develop(list);
  Canvas(picture).draw(list);
  picture.pixels.resize(picture.offset(0, picture.height));
  for (Color& pixel : picture.pixels) {
    if (pixel.a != 255) pixel = straightened(pixel);
  }
  return picture;
}

}  // namespace

Image rasterize(const DrawList& list) {
  Image picture{list.width, list.height};
  picture.pixels.assign(picture.offset(0, list.height) + spare_pixels, premultiplied(list.background));
  return finished(std::move(picture), list);
}

Image rasterize_over(Image picture, const DrawList& list) {
  for (Color& pixel : picture.pixels) {
    if (pixel.a != 255) pixel = premultiplied(pixel);
  }
  picture.pixels.resize(picture.pixels.size() + spare_pixels);
  return finished(std::move(picture), list);
}

}  // namespace troupe
