#include "core/art/pixels/figures.hpp"

namespace troupe::art {

void extend_trail(std::vector<Cell>& trail, Cell to, bool perfect) {
  if (trail.empty()) return trail.push_back(to);
  for (const Cell cell : line_cells({}, trail.back(), to)) {
    if (cell == trail.back()) continue;
    if (perfect && trail.size() > 1) {
      const Cell leap = cell - trail[trail.size() - 2];
      if (std::abs(leap.x) == 1 && std::abs(leap.y) == 1) trail.pop_back();
    }
    trail.push_back(cell);
  }
}

Result<std::vector<Cell>> ellipse_cells(const CellBox& box, bool filled) {
  TROUPE_TRY(check_brush_area(box));
  const auto width = static_cast<int>(box.width());
  const auto height = static_cast<int>(box.height());
  // How many pixels a row leaves out at each end. The radii are a little short, or a small circle would be a square.
  const auto inset = [&](int row) {
    if (row < 0 || row >= height) return width;
    const double down = (row + 0.5 - height / 2.0) / (height / 2.0 - 0.1);
    const double half = (width / 2.0 - 0.1) * std::sqrt(std::max(0.0, 1 - down * down));
    const bool middle = row == height / 2 || row == (height - 1) / 2;
    return middle ? 0 : std::clamp(static_cast<int>(std::ceil(width / 2.0 - half - 0.5)), 0, (width - 1) / 2);
  };
  std::vector<Cell> cells;
  for (int row = 0; row < height; ++row) {
    const int outer = inset(row);
    const int inner = filled ? width : std::max({inset(row - 1), inset(row + 1), outer + 1});
    for (int column = outer; column < width - outer; ++column) {
      if (column >= inner && column < width - inner) column = width - inner;
      cells.push_back(box.min + Cell{column, row});
    }
  }
  return cells;
}

std::vector<Cell> tip_cells(int size) {
  const Cell corner{-size / 2, -size / 2};
  return ellipse_cells({corner, corner + Cell{size - 1, size - 1}}, true).value_or(std::vector{Cell{}});
}

Grid placed(const Grid& grid, const std::function<Cell(Cell)>& place) {
  Grid moved;
  std::vector<Grid::Ink> inks(grid.values().size());
  grid.for_each([&](Cell cell, const Paint& paint) {
    if (inks[paint.value] == 0) inks[paint.value] = moved.ink(grid.values()[paint.value]);
    moved.set(place(cell), inks[paint.value]);
  });
  return moved;
}

}  // namespace troupe::art
