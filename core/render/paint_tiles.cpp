#include "core/render/paint_tiles.hpp"

#include "core/render/tile_pages.hpp"

namespace troupe {
namespace {

/// Of one frame's tiles, about this many are drawn one by one. Further layers come from pages.
constexpr std::size_t frame_tiles = 20'000;
/// A layer with no more in view than this is never worth pages.
constexpr std::size_t few_tiles = 1'024;
/// Pages hold still, so a layer with animated tiles in view keeps off them for longer.
constexpr std::size_t most_live_tiles = 40'000;
/// For a finished picture at full size.
constexpr std::size_t most_exact_tiles = 500'000;

/// What an interactive frame spends on pages: see `TilePages::draw`.
constexpr std::int64_t frame_work = 1'500'000;
/// A unit of a ListBuilder's work, in the units of the pages'.
constexpr std::int64_t work_of_a_vertex = 200;
/// 64 MiB. Those in view are kept in any case.
constexpr std::size_t kept_pages = 256;
constexpr std::uint64_t idle_frames = 600;
constexpr int coarsest_level = 44;
/// A layer that is squeezed on one axis would need endless pages at the detail of the other.
constexpr double most_pages_in_view = 2048;

/// One layer in one frame.
struct Sight {
  ListBuilder& list;
  Easel& easel;
  const TileContent& content;
  Transform to_pixels;
  Color tint;
  /// What is in view, in the layer's own coordinates.
  Box area;
  /// The picture's pixels for one of the layer's, along the side that shrinks less.
  double scale;
};

int level_for(const Sight& sight) {
  int level = std::clamp(std::ilogb(1.42 / sight.scale), 0, coarsest_level);
  const auto pages_at = [&](int candidate) {
    const Vec2 size = sight.area.size() / std::ldexp(TilePages::side, candidate);
    return (size.x + 2) * (size.y + 2);
  };
  while (level < coarsest_level && pages_at(level) > most_pages_in_view) ++level;
  return level;
}

/// From the middle outwards.
std::vector<PageKey> pages_over(const Box& area, int level) {
  const double length = std::ldexp(TilePages::side, level);
  const auto number = [&](double at) { return static_cast<std::int64_t>(std::floor(at / length)); };
  std::vector<PageKey> keys;
  for (std::int64_t y = number(area.min.y); y <= number(area.max.y); ++y) {
    for (std::int64_t x = number(area.min.x); x <= number(area.max.x); ++x) keys.push_back({level, x, y});
  }
  std::ranges::sort(keys, {}, [&](const PageKey& key) {
    const Vec2 away = key.area().center() - area.center();
    return dot(away, away);
  });
  return keys;
}

/// Draws the part of the page `from` that lies under `wanted`, which is that page or one of a finer level within it.
void show_page(const Sight& sight, const PageKey& wanted, const PageKey& from, const TilePages::Page& page) {
  if (page.sheet == nullptr) return;
  const int finer = from.level - wanted.level;
  const int side = TilePages::side >> finer;
  const auto start = [&](std::int64_t number) {
    return TilePages::rim + side * static_cast<int>(number & ((1 << finer) - 1));
  };
  const Patch patch{page.sheet, {start(wanted.x), start(wanted.y), side, side}};
  const Box area = wanted.area();
  sight.list.use(patch, from.level > 0 || sight.scale < 0.99);
  sight.list.add_quad(sight.to_pixels * Transform{{area.size().x, 0}, {0, area.size().y}, area.min}, patch.area,
                      sight.tint);
}

}  // namespace

class TilePainter::State {
 public:
  void begin_frame(const Options& options) {
    options_ = options;
    ++frame_;
    budget_ = frame_work;
    tiles_drawn_ = 0;
    unfinished_ = false;
    next_change_.reset();
    cache_.begin_frame();
    std::erase_if(layers_, [&](const auto& entry) { return entry.second.last_frame + idle_frames < frame_; });
    forget_old_pages();
  }

  void paint(ListBuilder& list, const TileContent& content, const Transform& to_pixels, Color tint,
             const ImageSource& images) {
    const std::optional<Transform> back = to_pixels.inverse();
    if (!back) return;
    const Box seen = back->around(list.view().grown(1));
    const Box& bounds = content.bounds();
    const Box area{{std::max(seen.min.x, bounds.min.x), std::max(seen.min.y, bounds.min.y)},
                   {std::min(seen.max.x, bounds.max.x), std::min(seen.max.y, bounds.max.y)}};
    if (area.empty()) return;
    const bool square = content.layout().orientation == Orientation::orthogonal;
    // Blending would show the background through the edges where diamonds and hexagons meet.
    Easel easel(list, cache_, images, square ? options_.zoom : 1, options_.time_ms);
    const Sight sight{list, easel, content, to_pixels, tint, area, std::max(length(to_pixels.x), length(to_pixels.y))};

    const bool exact = !options_.interactive && sight.scale > 0.99;
    const std::size_t most = exact ? most_exact_tiles : most_live_tiles;
    const TileContent::Census census = content.census(area, most);
    const bool affordable = census.cells <= most;
    const bool cheap = !options_.interactive || census.cells <= few_tiles || tiles_drawn_ + census.cells <= frame_tiles;
    const bool ragged = !square && sight.scale < 0.7;
    const bool live = options_.interactive && census.animated;
    if ((affordable && (live || (cheap && !ragged))) || !paint_pages(sight, affordable)) paint_each(sight);
  }

  bool unfinished() const { return unfinished_; }
  std::optional<double> next_change() const { return next_change_; }

 private:
  struct Layer {
    TilePages pages;
    std::uint64_t last_frame = 0;
  };
  struct Ready {
    Print print;
    /// With the origin left in pixels from the cell's corner.
    Transform place;
    Color tint;
  };

  void paint_each(const Sight& sight) {
    const std::vector<DrawnStack>& stacks = sight.content.stacks();
    sight.content.gather(sight.area, cells_);
    tiles_drawn_ += cells_.size();
    // For each look, one more than where its tiles start in `ready`.
    std::vector<std::uint32_t> starts(stacks.size());
    std::vector<Ready> ready;
    for (const DrawnCell& cell : cells_) {
      const std::vector<DrawnTile>& tiles = stacks[cell.look].tiles;
      if (starts[cell.look] == 0) {
        starts[cell.look] = static_cast<std::uint32_t>(ready.size()) + 1;
        for (const DrawnTile& tile : tiles) ready.push_back(make_ready(sight, tile));
      }
      for (const Ready& tile : std::span(ready).subspan(starts[cell.look] - 1, tiles.size())) {
        const Vec2 origin = sight.to_pixels.point(cell.corner + tile.place.origin);
        sight.easel.draw(tile.print, {tile.place.x, tile.place.y, origin}, tile.tint);
      }
      if (sight.list.exhausted()) return;
    }
  }

  Ready make_ready(const Sight& sight, const DrawnTile& tile) {
    if (tile.reel->animated()) {
      const double wait = tile.reel->next_change(options_.time_ms) - options_.time_ms;
      next_change_ = std::min(next_change_.value_or(wait), wait);
    }
    Print print = sight.easel.prepare(sight.easel.now(*tile.reel));
    print.smooth &= sight.content.layout().orientation == Orientation::orthogonal;
    return {print,
            {sight.to_pixels.vector(tile.place.x), sight.to_pixels.vector(tile.place.y), tile.place.origin},
            multiplied(sight.tint, Color{255, 255, 255, tile.alpha})};
  }

  /// Where `may_decline`, it draws nothing and returns false until every page in view is up to date.
  bool paint_pages(const Sight& sight, bool may_decline) {
    Layer& layer = layers_[sight.content.identity()];
    layer.last_frame = frame_;
    TilePages& pages = layer.pages;
    pages.catch_up(sight.content, sight.easel, options_.interactive ? 0 : options_.time_ms);
    const int level = level_for(sight);
    const std::vector<PageKey> keys = pages_over(sight.area, level);
    // What has just been painted comes before what has just come into view.
    for (const bool seen_before : {true, false}) {
      for (const PageKey& key : keys) {
        if (pages.pages()[key].ever_finished == seen_before) work_on(sight, pages, key);
      }
    }
    if (!std::ranges::all_of(keys, [&](const PageKey& key) { return pages.pages()[key].stale.empty(); })) {
      unfinished_ = options_.interactive;
      if (unfinished_) sight.list.expect_change(options_.time_ms);
      if (may_decline) return false;
    }
    for (const PageKey& key : keys) show_best(sight, pages, key, 2);
    if (options_.interactive && budget_ > 0) {
      // Made ahead, so that panning finds them ready.
      for (const PageKey& key : pages_over(sight.area.grown(std::ldexp(TilePages::side / 2, level)), level))
        work_on(sight, pages, key);
    }
    return true;
  }

  void work_on(const Sight& sight, TilePages& pages, const PageKey& key) {
    TilePages::Page& page = pages.pages()[key];
    page.last_frame = frame_;
    if (options_.interactive) return pages.draw(key, page, sight.content, sight.easel, budget_);
    while (!page.stale.empty() && !sight.list.exhausted()) {
      std::int64_t left = frame_work;
      pages.draw(key, page, sight.content, sight.easel, left);
      sight.list.charge(static_cast<std::size_t>((frame_work - left) / work_of_a_vertex));
    }
  }

  /// The page itself; until that is ready, a part of a coarser one, or finer ones down to `depth` levels.
  void show_best(const Sight& sight, TilePages& pages, const PageKey& key, int depth) const {
    for (int coarser = 0; (TilePages::side >> coarser) > 1; ++coarser) {
      const auto found = pages.pages().find({key.level + coarser, key.x >> coarser, key.y >> coarser});
      if (found == pages.pages().end() || !found->second.ever_finished) continue;
      found->second.last_frame = frame_;
      return show_page(sight, key, found->first, found->second);
    }
    for (int part = 0; part < 4 && depth > 0 && key.level > 0; ++part)
      show_best(sight, pages, {key.level - 1, 2 * key.x + part % 2, 2 * key.y + part / 2}, depth - 1);
  }

  void forget_old_pages() {
    std::vector<std::uint64_t> last_frames;
    for (auto& [identity, layer] : layers_) {
      for (const auto& [key, page] : layer.pages.pages()) last_frames.push_back(page.last_frame);
    }
    if (last_frames.size() <= kept_pages) return;
    std::ranges::nth_element(last_frames, last_frames.end() - kept_pages);
    const std::uint64_t oldest_kept = std::min(*(last_frames.end() - kept_pages) + 1, frame_ - 1);
    for (auto& [identity, layer] : layers_)
      std::erase_if(layer.pages.pages(), [&](const auto& entry) { return entry.second.last_frame < oldest_kept; });
  }

  Options options_;
  PatchCache cache_;
  std::unordered_map<std::uint64_t, Layer> layers_;
  std::vector<DrawnCell> cells_;
  std::uint64_t frame_ = 0;
  std::int64_t budget_ = 0;
  std::size_t tiles_drawn_ = 0;
  bool unfinished_ = false;
  std::optional<double> next_change_;
};

TilePainter::TilePainter() : state_(std::make_unique<State>()) {}
TilePainter::TilePainter(TilePainter&&) noexcept = default;
TilePainter& TilePainter::operator=(TilePainter&&) noexcept = default;
TilePainter::~TilePainter() = default;

void TilePainter::begin_frame(const Options& options) { state_->begin_frame(options); }

void TilePainter::paint(ListBuilder& list, const TileView& view, const Transform& to_pixels, Color tint,
                        const ImageSource& images) {
  state_->paint(list, view.content(), to_pixels, tint, images);
}

bool TilePainter::unfinished() const { return state_->unfinished(); }
std::optional<double> TilePainter::next_change_ms() const { return state_->next_change(); }

}  // namespace troupe
