#include "core/commands/assets/slicing.hpp"

#include <map>

#include "core/schema/asset_properties.hpp"

namespace troupe {
namespace {

/// The grid along one side of the image.
struct Run {
  double cell = 0;
  double count = 0;
};

Run run_along(double side, double measure, const SliceGrid& grid) {
  if (grid.by_count) return {std::floor((side - 2 * grid.margin - (measure - 1) * grid.spacing) / measure), measure};
  return {measure, std::floor((side - grid.margin + grid.spacing) / (measure + grid.spacing))};
}

std::array<double, 4> key_of(const Box& area) { return {area.min.x, area.min.y, area.max.x, area.max.y}; }

}  // namespace

Result<std::vector<SliceCell>> slice_cells(Vec2 size, const SliceGrid& grid) {
  const auto whole = [](double number) { return number >= 1 && number == std::floor(number); };
  if (!whole(grid.measure.x) || !whole(grid.measure.y)) {
    return fail("\"{}\" must be two whole numbers from 1.", grid.by_count ? "grid" : "cell");
  }
  const Run across = run_along(size.x, grid.measure.x, grid);
  const Run down = run_along(size.y, grid.measure.y, grid);
  if (std::min({across.cell, across.count, down.cell, down.count}) < 1) {
    return fail("No cell of that grid fits in an image of {} x {} pixels.", size.x, size.y);
  }
  if (across.count * down.count > static_cast<double>(most_sliced_frames)) {
    return fail("That grid has {:.0f} cells, which is over the limit of {}. Use larger cells.",
                across.count * down.count, most_sliced_frames);
  }
  std::vector<SliceCell> cells;
  for (int row = 0; row < down.count; ++row) {
    for (int column = 0; column < across.count; ++column) {
      const Vec2 at{grid.margin + column * (across.cell + grid.spacing),
                    grid.margin + row * (down.cell + grid.spacing)};
      cells.push_back({fmt::format("{},{}", column, row), {at, at + Vec2{across.cell, down.cell}}});
    }
  }
  return cells;
}

Box area_of_frame(const Record& frame) {
  const Vec2 at = frame.get(props::frame_at);
  return {at, at + frame.get(props::frame_size)};
}

FrameMatch match_frames(const Record& texture, std::span<const SliceCell> cells) {
  std::map<std::array<double, 4>, std::size_t> places;
  for (std::size_t i = 0; i < cells.size(); ++i) places[key_of(cells[i].area)] = i;
  FrameMatch match{.kept = std::vector<const Record*>(cells.size())};
  for (const Record* part : texture.children) {
    if (!part->is("frame")) continue;
    const auto place = places.find(key_of(area_of_frame(*part)));
    // A packed sheet may give one area to several frames, and each of those matches.
    if (place == places.end()) {
      match.others.push_back(part);
    } else if (match.kept[place->second] == nullptr) {
      match.kept[place->second] = part;
    }
  }
  return match;
}

}  // namespace troupe
