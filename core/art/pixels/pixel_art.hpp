// A `pixelart` asset read into its palette, layers, frames and cels.
#pragma once

#include "core/base/image.hpp"
#include "core/document/grid.hpp"
#include "core/document/prefab.hpp"

namespace troupe::art {

inline constexpr std::size_t most_swatches = 256;
/// Layers times frames.
inline constexpr std::size_t most_cels = 20'000;

/// What a cell of a cel holds: `#rrggbb` or `#rrggbbaa`, and for one that was drawn with a swatch, `@` and its id. The
/// pixel has the swatch's colour while the art has that swatch, and else the one that is written. So no edit of a
/// palette, however it merges, loses a pixel.
struct Pixel {
  Color color{0, 0, 0, 0};
  std::string_view swatch;

  /// Clear for an empty or a wrong value.
  static Pixel read(std::string_view value);
  std::string text() const;
};

/// It points into the Model, so make a new one after an edit.
class PixelArt {
 public:
  explicit PixelArt(const Record& art, const KeysOver& over = {});

  struct Cel {
    const Record* layer;
    const Record* record;
  };
  /// From the bottom up. Two people can each make one for the same layer, and the later then lies over the earlier.
  std::span<const Cel> cels(const RecordId& frame) const;
  /// The filled cells of one layer in one frame, each with its swatch's present colour.
  Grid pixels(const Record& layer, const RecordId& frame) const;

  /// Null for a pixel with a colour of its own.
  const Record* swatch_of(std::string_view value) const;
  Color color_of(std::string_view value) const;
  /// What drawing with a swatch writes.
  std::string value_of(const Record& swatch) const;
  /// With the first swatch of that colour, if there is one. Empty for a clear colour.
  std::string value_of(Color color) const;
  /// Differs whenever any swatch does.
  std::uint64_t palette_stamp() const { return palette_stamp_; }

  /// In the cels' cells.
  CellBox canvas() const { return {origin, origin + Cell{width - 1, height - 1}}; }
  Vec2 size() const { return {static_cast<double>(width), static_cast<double>(height)}; }

  const Record& record;
  int width = 0;
  int height = 0;
  Cell origin;
  std::vector<const Record*> swatches;
  std::vector<const Record*> layers;
  /// Without the slices.
  std::vector<const Record*> frames;

 private:
  std::unordered_map<std::string_view, std::pair<const Record*, Color>> palette_;
  std::unordered_map<RecordId, std::vector<Cel>> cels_;
  std::uint64_t palette_stamp_ = 0;
};

/// Whether pixel art may be this large. The error reads well after a file's name and a colon.
Result<> check_extent(double width, double height, std::size_t layers, std::size_t frames);

}  // namespace troupe::art
