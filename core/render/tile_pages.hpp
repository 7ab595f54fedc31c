// One tile layer drawn into square pages, at levels of detail that each halve the last. Private to the TilePainter.
#pragma once

#include "core/render/easel.hpp"
#include "core/scene/tile_content.hpp"

namespace troupe {

struct PageKey {
  /// A pixel of the page is two to this power of the layer's.
  int level = 0;
  std::int64_t x = 0;
  std::int64_t y = 0;

  /// In the layer's own coordinates.
  Box area() const;
  friend auto operator<=>(const PageKey&, const PageKey&) = default;
};

class TilePages {
 public:
  static constexpr int side = 256;
  /// Each page also holds this many of its neighbours' pixels all round, so that blending leaves no seam.
  static constexpr int rim = 1;

  struct Page {
    /// As it was when it was last finished; null if that showed nothing.
    std::shared_ptr<const Sheet> sheet;
    bool ever_finished = false;
    /// The pixels that are still to be drawn again, into `draft`.
    CellBox stale{{0, 0}, {side + 2 * rim - 1, side + 2 * rim - 1}};
    Image draft;
    std::uint64_t last_frame = 0;
  };

  /// Marks what has changed: cells, images that have since loaded, and animated tiles if `time` is another.
  void catch_up(const TileContent& content, Easel& easel, double time);
  /// Works on a page until it is up to date or `budget` is spent, and takes the work from that. A unit of work is about
  /// a nanosecond.
  void draw(const PageKey& key, Page& page, const TileContent& content, Easel& easel, std::int64_t& budget);

  std::map<PageKey, Page>& pages() { return pages_; }

 private:
  /// One tile of a stack, ready to be copied into the pages of one level.
  struct Cutout {
    const Image* image = nullptr;
    /// In the page's pixels, from the corner of the cell.
    Box box;
    Transform to_image;
    std::uint8_t alpha = 255;
    bool fills_box = true;

    /// Draws it over `area`, for a cell whose corner is at `corner`.
    void copy(Vec2 corner, PixelArea area, Image& into) const;
  };
  struct Prepared {
    std::vector<Cutout> cutouts;
    /// The whole stack as seen from afar, with the share of its cell that it covers as the alpha.
    Color mean{0, 0, 0, 0};
    bool ready = false;
  };

  void mark_all_stale();
  void mark_stale(const Box& area);
  const Image& reduced(const Picture& picture, const Print& print, int halvings, bool keeps_cover,
                       std::int64_t& budget);
  const Prepared& prepare(const TileContent& content, Easel& easel, int level, TileReader::Look look,
                          std::int64_t& budget);
  void copy_tiles(const PageKey& key, const CellBox& pixels, Image& into, const TileContent& content, Easel& easel,
                  std::int64_t& budget);
  void sample_cells(const PageKey& key, const CellBox& pixels, Image& into, const TileContent& content, Easel& easel,
                    std::int64_t& budget);

  std::map<PageKey, Page> pages_;
  std::uint64_t revision_ = 0;
  std::uint64_t numbering_ = 0;
  double time_ = 0;
  bool drew_animation_ = false;
  std::unordered_map<std::string, std::shared_ptr<const Image>> sources_;
  /// Each picture at its full size, and halved as often as has been needed.
  std::map<std::pair<const Picture*, bool>, std::deque<Image>> reductions_;
  /// By level, and then by look.
  std::map<int, std::vector<Prepared>> prepared_;
  std::vector<DrawnCell> cells_;
};

}  // namespace troupe
