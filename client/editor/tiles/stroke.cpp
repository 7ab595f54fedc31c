#include "client/editor/tiles/stroke.hpp"

#include <unordered_set>

#include "core/document/grid_json.hpp"

namespace troupe::editor {
namespace {

std::string_view by_chance(const Brush& brush, Cell cell, double total) {
  double left = cell_chance(cell, brush.seed) * total;
  for (const auto& [value, weight] : brush.chances) {
    left -= weight;
    if (left < 0) return value;
  }
  return brush.chances.back().first;
}

int wrapped(std::int64_t value, std::int64_t period) { return static_cast<int>((value % period + period) % period); }

/// Paints a brush again and again into one patch, looking each of its values up once.
class Dabber {
 public:
  Dabber(const Layout& layout, const Brush& brush, Grid& patch) : layout_(layout), patch_(patch) {
    brush.stamp.for_each([&](Cell cell, const Paint& paint) {
      cells_.emplace_back(cell, patch.ink(brush.stamp.values()[paint.value]));
    });
  }

  bool overlaps(Cell at) const {
    return std::ranges::any_of(cells_,
                               [&](const auto& cell) { return patch_.written(layout_.carried(cell.first, {}, at)); });
  }
  void dab(Cell at) {
    for (const auto& [cell, ink] : cells_) patch_.set(layout_.carried(cell, {}, at), ink);
  }

 private:
  const Layout& layout_;
  Grid& patch_;
  std::vector<std::pair<Cell, Grid::Ink>> cells_;
};

/// Where `spaced`, no stamp covers part of an earlier one.
void paint_along(const Layout& layout, const Brush& brush, std::span<const Cell> cells, bool spaced, Grid& patch) {
  if (!brush.chances.empty()) return patch.overwrite(brush.pattern(cells, {}));
  Dabber dabber(layout, brush, patch);
  for (const Cell cell : cells) {
    if (!spaced || !dabber.overlaps(cell)) dabber.dab(cell);
  }
}

}  // namespace

Brush Brush::of(std::string_view value) {
  Brush brush;
  brush.stamp.set({}, value);
  return brush;
}

Grid Brush::dab(const Layout& layout, Cell cell) const {
  Grid patch;
  paint_along(layout, *this, std::span(&cell, 1), false, patch);
  return patch;
}

Grid Brush::pattern(std::span<const Cell> cells, Cell corner) const {
  Grid patch;
  if (!chances.empty()) {
    double total = 0;
    for (const auto& chance : chances) total += chance.second;
    for (const Cell cell : cells) patch.set(cell, by_chance(*this, cell, total));
    return patch;
  }
  CellBox box;
  stamp.for_each([&](Cell cell, const Paint&) { box.add(cell); });
  if (box.empty()) return patch;
  std::vector<Grid::Ink> inks(stamp.values().size());
  for (const Cell cell : cells) {
    const Cell source =
        box.min + Cell{wrapped(cell.x - corner.x, box.width()), wrapped(cell.y - corner.y, box.height())};
    const Grid::Ink theirs = stamp.ink_at(source);
    if (theirs == 0) continue;
    const std::uint32_t value = stamp.paint(theirs).value;
    if (inks[value] == 0) inks[value] = patch.ink(stamp.values()[value]);
    patch.set(cell, inks[value]);
  }
  return patch;
}

Stroke::Stroke(const Layout& layout, Brush brush, Figure figure, Cell start)
    : layout_(layout), brush_(std::move(brush)), figure_(figure), start_(start), end_(start) {
  patch_ = figure == Figure::rectangle ? rectangle(true).value_or(Grid()) : brush_.dab(layout, start);
}

bool Stroke::reach(Cell cell) {
  const Cell last = std::exchange(end_, cell);
  if (last == cell) return false;
  if (figure_ == Figure::rectangle) {
    const CellBox box = box_between(start_, end_);
    patch_ = rectangle(std::cmp_less_equal(box.width() * box.height(), most_previewed_cells)).value_or(Grid());
    return true;
  }
  const bool line = figure_ == Figure::line;
  if (line) patch_ = {};
  paint_along(layout_, brush_, line_cells(layout_, line ? start_ : last, cell, brush_.joined), line, patch_);
  return true;
}

Result<Grid> Stroke::finish() const { return figure_ == Figure::rectangle ? rectangle(true) : patch_; }

Result<Grid> Stroke::rectangle(bool filled) const {
  const CellBox box = box_between(start_, end_);
  return rectangle_cells(box, filled).transform([&](const auto& cells) { return brush_.pattern(cells, box.min); });
}

Cell squared(Cell from, Cell to) {
  const Cell way = to - from;
  const int side = std::max(std::abs(way.x), std::abs(way.y));
  return from + Cell{way.x < 0 ? -side : side, way.y < 0 ? -side : side};
}

Cell straightened(Cell from, Cell to) {
  const Cell way = to - from;
  if (std::abs(way.x) > 2 * std::abs(way.y)) return {to.x, from.y};
  return std::abs(way.y) > 2 * std::abs(way.x) ? Cell{from.x, to.y} : squared(from, to);
}

bool changes(const Grid& patch, const Grid& grid) {
  bool differs = false;
  patch.for_each(
      [&](Cell cell, const Paint& paint) { differs = differs || grid.at(cell) != patch.values()[paint.value]; });
  return differs;
}

Json part_to_share(const Grid& patch, Cell focus, std::size_t bytes) {
  Json part = patch_json(patch);
  std::size_t size = text_at(part, "$bytes").size();
  if (size <= bytes) return part;
  std::vector<Cell> places;
  for (const auto& entry : patch.chunks()) places.push_back(entry.first);
  std::ranges::sort(places, {}, [middle = Grid::chunk_of(focus)](Cell place) {
    return std::pair(std::hypot(place.x - middle.x, place.y - middle.y), place);
  });
  while (size > bytes && !places.empty()) {
    places.resize(places.size() * bytes * 9 / (size * 10));
    const std::unordered_set<Cell> kept(places.begin(), places.end());
    part = patch_json(patch.filtered([&](Cell cell, const Paint&) { return kept.contains(Grid::chunk_of(cell)); }));
    size = text_at(part, "$bytes").size();
  }
  return part;
}

}  // namespace troupe::editor
