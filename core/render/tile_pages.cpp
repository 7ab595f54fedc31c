#include "core/render/tile_pages.hpp"

namespace troupe {
namespace {

constexpr int full_side = TilePages::side + 2 * TilePages::rim;
constexpr Color clear{0, 0, 0, 0};
constexpr int most_samples_a_side = 3;

// What each step costs, in the units of a budget.
constexpr std::int64_t work_of_a_pixel = 3;
constexpr std::int64_t work_of_a_cell = 90;
constexpr std::int64_t work_of_a_sample = 40;
/// Copying a page, and handing it to the graphics card.
constexpr std::int64_t work_of_a_page = 200'000;

/// Both with straight alpha.
Color over(Color top, Color bottom) {
  if (top.a == 255 || bottom.a == 0) return top;
  if (top.a == 0) return bottom;
  const unsigned through = multiplied(bottom.a, 255U - top.a);
  const unsigned alpha = top.a + through;
  const auto mix = [&](unsigned upper, unsigned lower) {
    return static_cast<std::uint8_t>((upper * top.a + lower * through + alpha / 2) / alpha);
  };
  return {mix(top.r, bottom.r), mix(top.g, bottom.g), mix(top.b, bottom.b), static_cast<std::uint8_t>(alpha)};
}

/// Halved so that a pixel is as opaque as the most opaque that it covers. Diamonds and hexagons then still meet.
Image halved_keeping_cover(const Image& image) {
  Image half = image.halved();
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      std::uint8_t& alpha = half.at(x / 2, y / 2).a;
      alpha = std::max(alpha, image.at(x, y).a);
    }
  }
  return half;
}

/// The first pixel of a page whose centre is not before `edge`, kept from `low` to `high`.
int pixel_from(double edge, int low, int high) {
  const double shifted = std::clamp(edge - 0.5, low + 0.0, high + 0.0);
  const int cut = static_cast<int>(shifted);
  return cut + int{cut < shifted};
}

/// The layer's point at the top left of a page's rim.
Vec2 origin_of(const PageKey& key) { return key.area().min - Vec2{1, 1} * std::ldexp(TilePages::rim, key.level); }

Box area_of(const PageKey& key, const CellBox& pixels) {
  const double unit = std::ldexp(1, key.level);
  return {origin_of(key) + Vec2{pixels.min.x + 0.0, pixels.min.y + 0.0} * unit,
          origin_of(key) + Vec2{pixels.max.x + 1.0, pixels.max.y + 1.0} * unit};
}

/// The pixels of a page that touch `area`.
CellBox pixels_of(const PageKey& key, const Box& area) {
  if (area.empty()) return {};
  const double scale = std::ldexp(1, -key.level);
  const Box box = Box{(area.min - origin_of(key)) * scale, (area.max - origin_of(key)) * scale}.grown(1);
  return {{pixel_from(box.min.x, 0, full_side), pixel_from(box.min.y, 0, full_side)},
          {pixel_from(box.max.x, 0, full_side) - 1, pixel_from(box.max.y, 0, full_side) - 1}};
}

/// Sums colours, weighted by their alpha.
struct Blend {
  std::array<unsigned, 4> sums{};

  void add(Color color) {
    sums = {sums[0] + color.r * color.a, sums[1] + color.g * color.a, sums[2] + color.b * color.a, sums[3] + color.a};
  }
  Color mean(unsigned count) const {
    if (sums[3] == 0) return clear;
    const auto share = [](unsigned sum, unsigned weight) {
      return static_cast<std::uint8_t>((sum + weight / 2) / weight);
    };
    return {share(sums[0], sums[3]), share(sums[1], sums[3]), share(sums[2], sums[3]), share(sums[3], count)};
  }
};

}  // namespace

Box PageKey::area() const {
  const double length = std::ldexp(TilePages::side, level);
  const Vec2 corner = Vec2{static_cast<double>(x), static_cast<double>(y)} * length;
  return {corner, corner + Vec2{length, length}};
}

// Nearly all of a page's time goes here, hence the fixed point and the copies in locals.
void TilePages::Cutout::copy(Vec2 corner, PixelArea area, Image& into) const {
  constexpr int fraction = 20;
  const auto fixed = [](double value) { return static_cast<std::int64_t>(value * (1 << fraction)); };
  const Vec2 first = to_image.point(Vec2{area.x + 0.5, area.y + 0.5} - corner);
  const std::array<std::int64_t, 2> start{fixed(first.x), fixed(first.y)};
  const std::array<std::int64_t, 2> across{fixed(to_image.x.x), fixed(to_image.x.y)};
  const std::array<std::int64_t, 2> down{fixed(to_image.y.x), fixed(to_image.y.y)};
  const std::span<const Color> source = image->pixels;
  const std::int64_t width = image->width;
  const std::int64_t height = image->height;
  const std::uint8_t fade = alpha;
  const bool clamps = fills_box;
  for (int y = 0; y < area.height; ++y) {
    std::int64_t u = start[0] + y * down[0];
    std::int64_t v = start[1] + y * down[1];
    for (Color& pixel : std::span(&into.at(area.x, area.y + y), area.width)) {
      std::int64_t column = std::exchange(u, u + across[0]) >> fraction;
      std::int64_t row = std::exchange(v, v + across[1]) >> fraction;
      if (column < 0 || column >= width || row < 0 || row >= height) [[unlikely]] {
        if (!clamps) continue;
        column = std::clamp<std::int64_t>(column, 0, width - 1);
        row = std::clamp<std::int64_t>(row, 0, height - 1);
      }
      const Color& texel = source[row * width + column];
      if ((texel.a & fade) == 255) {
        pixel = texel;
      } else if (texel.a != 0) {
        pixel = over({texel.r, texel.g, texel.b, multiplied(texel.a, fade)}, pixel);
      }
    }
  }
}

void TilePages::mark_all_stale() {
  for (auto& [key, page] : pages_) page.stale = Page().stale;
}

void TilePages::mark_stale(const Box& area) {
  for (auto& [key, page] : pages_) {
    const CellBox pixels = pixels_of(key, area);
    if (pixels.empty()) continue;
    page.stale.add(pixels.min);
    page.stale.add(pixels.max);
  }
}

void TilePages::catch_up(const TileContent& content, Easel& easel, double time) {
  const auto is_outdated = [&](const auto& source) { return easel.image(source.first) != source.second; };
  const bool moved_on = std::exchange(time_, time) != time && drew_animation_;
  const auto changed = content.changed_since(std::exchange(revision_, content.revision()));
  if (std::exchange(numbering_, content.numbering()) != content.numbering() || moved_on ||
      std::ranges::any_of(sources_, is_outdated)) {
    sources_.clear();
    reductions_.clear();
    prepared_.clear();
    drew_animation_ = false;
    mark_all_stale();
  } else if (!changed) {
    mark_all_stale();
  } else {
    for (const Box& area : *changed) mark_stale(area);
  }
}

const Image& TilePages::reduced(const Picture& picture, const Print& print, int halvings, bool keeps_cover,
                                std::int64_t& budget) {
  std::deque<Image>& images = reductions_[{&picture, keeps_cover}];
  if (images.empty()) {
    const PixelArea& area = print.levels->cutting.area;
    images.push_back(print.levels->image->cropped(area.x, area.y, area.width, area.height));
    budget -= 4 * work_of_a_pixel * std::ssize(images.back().pixels);
  }
  while (std::ssize(images) <= halvings && images.back().pixels.size() > 1)
    images.push_back(keeps_cover ? halved_keeping_cover(images.back()) : images.back().halved());
  return images[std::min<std::size_t>(halvings, images.size() - 1)];
}

const TilePages::Prepared& TilePages::prepare(const TileContent& content, Easel& easel, int level,
                                              TileReader::Look look, std::int64_t& budget) {
  Prepared& made = prepared_[level][look];
  made.ready = true;
  const bool square = content.layout().orientation == Orientation::orthogonal;
  const double scale = std::ldexp(1, -level);
  const Vec2 cell = content.layout().cell_size * scale;
  for (const DrawnTile& tile : content.stacks()[look].tiles) {
    const Picture& picture = tile.reel->at(time_);
    drew_animation_ |= tile.reel->animated();
    sources_[picture.file] = easel.image(picture.file);
    const Print print = easel.prepare(picture);
    if (print.levels == nullptr) continue;
    Transform place = Transform{{scale, 0}, {0, scale}, {}} * tile.place;
    if (print.part) place = place * Transform{{print.part->size().x, 0}, {0, print.part->size().y}, print.part->min};
    const std::optional<Transform> back = place.inverse();
    if (!back) continue;
    const PixelArea& area = print.levels->cutting.area;
    const double shrunk = std::min(area.width / length(place.x), area.height / length(place.y));
    const Image& image = reduced(picture, print, std::max(0, std::ilogb(shrunk * 1.3)), !square, budget);
    const bool upright = (place.x.y == 0 && place.y.x == 0) || (place.x.x == 0 && place.y.y == 0);
    made.cutouts.push_back({&image, place.around({{0, 0}, {1, 1}}),
                            Transform{{image.width + 0.0, 0}, {0, image.height + 0.0}, {}} * *back, tile.alpha,
                            upright});

    Color mean = reduced(picture, print, INT32_MAX, !square, budget).pixels.front();
    const double cover = std::min(1.0, std::abs(cross(place.x, place.y)) / (cell.x * cell.y));
    mean.a = static_cast<std::uint8_t>(std::lround(multiplied(mean.a, tile.alpha) * cover));
    made.mean = over(mean, made.mean);
  }
  return made;
}

void TilePages::copy_tiles(const PageKey& key, const CellBox& pixels, Image& into, const TileContent& content,
                           Easel& easel, std::int64_t& budget) {
  const std::vector<Prepared>& prepared = prepared_[key.level];
  const Vec2 origin = origin_of(key);
  const double scale = std::ldexp(1, -key.level);
  content.gather(area_of(key, pixels), cells_);
  for (const DrawnCell& cell : cells_) {
    // As in `tie_break`: an edge on the very centre of a pixel leaves that pixel to the tile before.
    const Vec2 corner = (cell.corner - origin) * scale + tie_break;
    const Prepared& stack =
        prepared[cell.look].ready ? prepared[cell.look] : prepare(content, easel, key.level, cell.look, budget);
    for (const Cutout& cutout : stack.cutouts) {
      const int left = pixel_from(corner.x + cutout.box.min.x, pixels.min.x, pixels.max.x + 1);
      const int right = pixel_from(corner.x + cutout.box.max.x, pixels.min.x, pixels.max.x + 1);
      const int top = pixel_from(corner.y + cutout.box.min.y, pixels.min.y, pixels.max.y + 1);
      const int bottom = pixel_from(corner.y + cutout.box.max.y, pixels.min.y, pixels.max.y + 1);
      budget -= work_of_a_cell + work_of_a_pixel * (right - left) * (bottom - top);
      if (left < right && top < bottom) cutout.copy(corner, {left, top, right - left, bottom - top}, into);
    }
    // However large and many the tiles, one strip stays within reason.
    if (budget < -work_of_a_page * 1000) return;
  }
}

void TilePages::sample_cells(const PageKey& key, const CellBox& pixels, Image& into, const TileContent& content,
                             Easel& easel, std::int64_t& budget) {
  const std::vector<Prepared>& prepared = prepared_[key.level];
  const Layout& layout = content.layout();
  const Vec2 origin = origin_of(key);
  const double unit = std::ldexp(1, key.level);
  const double cells_a_pixel = unit / std::min(layout.cell_size.x, layout.cell_size.y);
  const int samples = static_cast<int>(std::min<double>(most_samples_a_side, std::ceil(cells_a_pixel)));
  const double apart = unit / samples;
  std::pair last{Cell{}, content.chunk({})};
  const auto color_at = [&](Vec2 point) {
    const Cell cell = layout.cell_at(point);
    if (const Cell place = Grid::chunk_of(cell); place != last.first) last = {place, content.chunk(place)};
    if (last.second == nullptr) return clear;
    const TileReader::Look look = last.second->looks[Grid::index_in_chunk(cell)];
    return (prepared[look].ready ? prepared[look] : prepare(content, easel, key.level, look, budget)).mean;
  };
  const CellBox used = shared_cells(pixels, pixels_of(key, content.bounds()));
  budget -= work_of_a_sample * samples * samples * used.width() * used.height();
  for (int y = used.min.y; y <= used.max.y; ++y) {
    for (int x = used.min.x; x <= used.max.x; ++x) {
      const Vec2 corner = origin + Vec2{x * unit, y * unit};
      Blend blend;
      for (int down = 0; down < samples; ++down) {
        for (int across = 0; across < samples; ++across)
          blend.add(color_at(corner + Vec2{across + 0.5, down + 0.5} * apart));
      }
      into.at(x, y) = blend.mean(samples * samples);
    }
  }
}

void TilePages::draw(const PageKey& key, Page& page, const TileContent& content, Easel& easel, std::int64_t& budget) {
  if (page.stale.empty() || budget <= 0) return;
  if (content.census(area_of(key, Page().stale), 0).cells == 0) {
    page = {.ever_finished = true, .stale = {}, .last_frame = page.last_frame};
    return;
  }
  if (page.draft.pixels.empty())
    page.draft = page.sheet != nullptr ? *page.sheet->image : Image::filled(full_side, full_side);
  prepared_[key.level].resize(content.stacks().size());
  const double unit = std::ldexp(1, key.level);
  const Vec2 cell = content.layout().cell_size;
  const Vec2 widest = content.widest_extent().size();
  // Once cells are smaller than pixels, visiting each would cost more with every level.
  const bool sampled = std::max(cell.x, cell.y) < unit && std::max(widest.x, widest.y) < 8 * unit;
  const int strip = sampled ? 4 : static_cast<int>(std::clamp(8 * cell.y / unit, 16.0, 64.0));
  while (!page.stale.empty() && budget > 0) {
    CellBox pixels = page.stale;
    pixels.max.y = std::min(pixels.max.y, pixels.min.y + strip - 1);
    page.stale.min.y = pixels.max.y + 1;
    for (int y = pixels.min.y; y <= pixels.max.y; ++y)
      std::fill_n(&page.draft.at(pixels.min.x, y), pixels.width(), clear);
    if (sampled) {
      sample_cells(key, pixels, page.draft, content, easel, budget);
    } else {
      copy_tiles(key, pixels, page.draft, content, easel, budget);
    }
  }
  if (!page.stale.empty()) return;
  page.stale = {};
  page.sheet = std::make_shared<const Sheet>(std::make_shared<const Image>(std::exchange(page.draft, {})));
  page.ever_finished = true;
  budget -= work_of_a_page;
}

}  // namespace troupe
