#include "client/editor/tiles/cell_selection.hpp"

namespace troupe::editor {
namespace {

template <class Inside>
void add_open_sides(const Layout& layout, Cell cell, const Inside& inside, Rim& rim) {
  // On every kind of grid, the cells that share a side with it are among these.
  constexpr std::array<Cell, 8> around{{{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}};
  if (std::ranges::all_of(around, [&](Cell step) { return inside(cell + step); })) return;
  const std::vector<Vec2> corners = layout.outline(cell);
  const Vec2 center = layout.center(cell);
  for (std::size_t index = 0; index < corners.size(); ++index) {
    const Vec2 from = corners[index];
    const Vec2 to = corners[(index + 1) % corners.size()];
    if (from != to && !inside(layout.cell_at(from + to - center))) rim.emplace_back(from, to);
  }
}

CellBox lattice_bounds(const Layout& layout, const Grid& cells) {
  CellBox box;
  cells.for_each([&](Cell cell, const Paint&) { box.add(layout.to_lattice(cell)); });
  return box;
}

constexpr std::string_view selected = "selected";

}  // namespace

Rim rim_of(const Layout& layout, const Grid& cells) {
  Rim rim;
  const auto inside = [&](Cell cell) { return cells.written(cell); };
  cells.for_each([&](Cell cell, const Paint&) { add_open_sides(layout, cell, inside, rim); });
  return rim;
}

Rim rim_of(const Layout& layout, const CellBox& box) {
  Rim rim;
  const auto inside = [&](Cell cell) { return box.contains(cell); };
  for (const Cell cell : rectangle_cells(box, false).value_or(std::vector<Cell>())) {
    add_open_sides(layout, cell, inside, rim);
  }
  return rim;
}

const Rim& CellSelection::rim(const Layout& layout) {
  if (!rim_ || rim_->first != layout) rim_.emplace(layout, rim_of(layout, mask_));
  return rim_->second;
}

void CellSelection::set(Grid mask) {
  mask_ = std::move(mask);
  rim_.reset();
}

void CellSelection::select(std::span<const Cell> cells, Combine how) {
  Grid given = patch_of(cells, selected);
  if (how == Combine::add) given.overwrite(mask_);
  if (how == Combine::subtract) given = mask_.filtered([&](Cell cell, const Paint&) { return !given.written(cell); });
  set(std::move(given));
}

Grid CellSelection::clipped(Grid patch) const {
  if (empty()) return patch;
  return patch.filtered([&](Cell cell, const Paint&) { return contains(cell); });
}

Grid CellSelection::lifted(const Grid& grid) const { return Grid().patch_to(grid.under(mask_)); }

Grid CellSelection::erased(const Grid& grid) const {
  return lifted(grid).repainted([](std::string& value, Paint&) { value.clear(); });
}

Grid CellSelection::moved(const Layout& layout, const Grid& grid, Cell from, Cell to, bool copy) const {
  Grid patch = copy ? Grid() : erased(grid);
  patch.overwrite(carried(layout, lifted(grid), from, to));
  return patch;
}

Grid CellSelection::turn(const Layout& layout, const Grid& grid, Turn how) {
  if (empty()) return {};
  const CellBox before = lattice_bounds(layout, mask_);
  const Cell pivot = layout.from_lattice(before.min);
  const Grid mask = turned(layout, mask_, how, pivot).repainted([](std::string& value, Paint&) { value = selected; });
  const CellBox after = lattice_bounds(layout, mask);
  // Halves round towards zero, so that turning back ends where it began.
  const Cell slack{static_cast<int>((before.width() - after.width()) / 2),
                   static_cast<int>((before.height() - after.height()) / 2)};
  const Cell from = layout.from_lattice(after.min);
  const Cell to = layout.from_lattice(before.min + slack);
  Grid patch = erased(grid);
  patch.overwrite(carried(layout, turned(layout, lifted(grid), how, pivot), from, to));
  set(carried(layout, mask, from, to));
  return patch;
}

Grid centered(const Layout& layout, const Grid& cells) {
  const CellBox box = cells.bounds();
  if (box.empty()) return {};
  return carried(layout, cells, box.min + Cell{static_cast<int>(box.width() / 2), static_cast<int>(box.height() / 2)},
                 {});
}

}  // namespace troupe::editor
