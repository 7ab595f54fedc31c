#include "client/editor/art/pixel_stroke.hpp"

#include "core/art/pixels/figures.hpp"

namespace troupe::editor {

Cell wrapped_into(const CellBox& box, Cell cell) {
  const auto within = [](std::int64_t offset, std::int64_t side) {
    return static_cast<int>((offset % side + side) % side);
  };
  return box.min + Cell{within(cell.x - box.min.x, box.width()), within(cell.y - box.min.y, box.height())};
}

PixelStroke::PixelStroke(const PixelOptions& options, std::string value, const CellBox& canvas, Cell start)
    : options_(options),
      value_(std::move(value)),
      canvas_(canvas),
      tip_(art::tip_cells(options.tip)),
      trail_{start},
      end_(start) {
  redraw();
}

bool PixelStroke::reach(Cell cell) {
  if (std::exchange(end_, cell) == cell) return false;
  redraw();
  return true;
}

void PixelStroke::redraw() {
  if (options_.tool == PixelTool::pencil || options_.tool == PixelTool::eraser) {
    const bool perfect = options_.pixel_perfect && options_.tip == 1 && options_.tool == PixelTool::pencil;
    if (end_ != trail_.back()) art::extend_trail(trail_, end_, perfect);
    const std::size_t settled = std::max(settled_count_, trail_.size() - std::min<std::size_t>(trail_.size(), 2));
    dab(std::span(trail_).subspan(settled_count_, settled - settled_count_), tip_, settled_);
    settled_count_ = settled;
    patch_ = settled_;
    return dab(std::span(trail_).subspan(settled), tip_, patch_);
  }
  patch_ = {};
  if (options_.tool == PixelTool::line) return dab(line_cells({}, start(), end_), tip_, patch_);
  const auto cells = [&](bool filled) {
    const CellBox box = box_between(start(), end_);
    return (options_.tool == PixelTool::ellipse ? art::ellipse_cells(box, filled) : rectangle_cells(box, filled))
        .value_or(std::vector<Cell>());
  };
  dab(cells(false), tip_, patch_);
  if (options_.filled) dab(cells(true), std::array{Cell{}}, patch_);
}

void PixelStroke::dab(std::span<const Cell> cells, std::span<const Cell> tip, Grid& patch) const {
  const Grid::Ink ink = patch.ink(value_);
  for (const Cell middle : cells) {
    for (const Cell offset : tip) {
      const Cell cell = options_.tiled ? wrapped_into(canvas_, middle + offset) : middle + offset;
      if (!canvas_.contains(cell)) continue;
      patch.set(cell, ink);
      if (options_.mirror_x) patch.set(art::mirrored(cell, canvas_, true, false), ink);
      if (options_.mirror_y) patch.set(art::mirrored(cell, canvas_, false, true), ink);
      if (options_.mirror_x && options_.mirror_y) patch.set(art::mirrored(cell, canvas_, true, true), ink);
    }
  }
}

}  // namespace troupe::editor
