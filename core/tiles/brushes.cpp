#include "core/tiles/brushes.hpp"

namespace troupe {
namespace {

int nearest_whole(double value) { return static_cast<int>(std::floor(value + 0.5)); }

/// Cube coordinates keep their sum at zero, so the one that was rounded furthest follows from the others.
Cell nearest_hexagon(double q, double r) {
  const double s = -q - r;
  Cell found{nearest_whole(q), nearest_whole(r)};
  const int third = nearest_whole(s);
  const double off_q = std::abs(found.x - q);
  const double off_r = std::abs(found.y - r);
  const double off_s = std::abs(third - s);
  if (off_q > off_r && off_q > off_s) {
    found.x = -found.y - third;
  } else if (off_r > off_s) {
    found.y = -found.x - third;
  }
  return found;
}

/// Steps in the lattice, from 0,0 to `end`.
std::vector<Cell> hexagon_line(Cell end, bool stagger_x) {
  const int sign = stagger_x ? -1 : 1;
  const Cell axial{end.x, sign * end.y};
  const int steps = std::max({std::abs(axial.x), std::abs(axial.y), std::abs(axial.x + axial.y)});
  std::vector<Cell> points{Cell{}};
  for (int step = 1; step <= steps; ++step) {
    const double share = static_cast<double>(step) / steps;
    // Nudged, so that a line along a side keeps to one bank.
    const Cell found = nearest_hexagon(axial.x * share + 1e-6, axial.y * share + 2e-6);
    points.push_back({found.x, sign * found.y});
  }
  return points;
}

std::vector<Cell> square_line(Cell end, bool joined) {
  const int steps = std::max(std::abs(end.x), std::abs(end.y));
  std::vector<Cell> points{Cell{}};
  for (int step = 1; step <= steps; ++step) {
    const double share = static_cast<double>(step) / steps;
    const Cell last = points.back();
    const Cell next{nearest_whole(end.x * share), nearest_whole(end.y * share)};
    if (joined && next.x != last.x && next.y != last.y) points.push_back({next.x, last.y});
    points.push_back(next);
  }
  return points;
}

/// Of a step in the lattice.
Cell turned_step(const Layout& layout, Cell step, Turn turn) {
  const auto [x, y] = step;
  const bool square = layout.orientation == Orientation::orthogonal;
  if (turn == Turn::flip_x) return square ? Cell{-x, y} : Cell{y, x};
  if (turn == Turn::flip_y) return square ? Cell{x, -y} : Cell{-y, -x};
  const bool clockwise = turn == Turn::clockwise;
  if (layout.orientation != Orientation::hexagonal) return clockwise ? Cell{-y, x} : Cell{y, -x};
  if (layout.stagger_x) return clockwise ? Cell{x - y, x} : Cell{y, y - x};
  return clockwise ? Cell{-y, x + y} : Cell{x + y, -x};
}

Transform turn_of(Turn turn, bool hexagonal) {
  if (turn == Turn::flip_x) return {{-1, 0}, {0, 1}, {}};
  if (turn == Turn::flip_y) return {{1, 0}, {0, -1}, {}};
  return Transform::of({.rotation = (hexagonal ? 60.0 : 90.0) * (turn == Turn::clockwise ? 1 : -1)});
}

/// Moves each written cell, and changes each value once.
Grid rearranged(const Grid& stamp, const std::function<Cell(Cell)>& move,
                const std::function<std::string(const std::string&)>& change) {
  Grid result;
  std::vector<Grid::Ink> inks(stamp.values().size());
  stamp.for_each([&](Cell cell, const Paint& paint) {
    if (inks[paint.value] == 0) inks[paint.value] = result.ink(change(stamp.values()[paint.value]));
    result.set(move(cell), inks[paint.value]);
  });
  return result;
}

}  // namespace

Result<> check_reach(Cell cell) {
  if (Grid::in_reach(cell)) return {};
  return fail("Cell {},{} is too far out: cells run from {} to {}.", cell.x, cell.y, -Grid::reach, Grid::reach - 1);
}

Result<> check_brush_area(const CellBox& area) {
  if (area.empty()) return {};
  TROUPE_TRY(check_reach(area.min));
  TROUPE_TRY(check_reach(area.max));
  const CellBox chunks{Grid::chunk_of(area.min), Grid::chunk_of(area.max)};
  if (std::cmp_less_equal(area.width() * area.height(), most_brush_cells) &&
      std::cmp_less_equal(chunks.width() * chunks.height(), Grid::most_chunks))
    return {};
  return fail("An area of {} x {} cells is over the limit of {} cells that lie together.", area.width(), area.height(),
              most_brush_cells);
}

std::vector<Cell> line_cells(const Layout& layout, Cell from, Cell to, bool joined) {
  const Cell start = layout.to_lattice(from);
  const Cell end = layout.to_lattice(to) - start;
  std::vector<Cell> cells =
      layout.orientation == Orientation::hexagonal ? hexagon_line(end, layout.stagger_x) : square_line(end, joined);
  for (Cell& cell : cells) cell = layout.from_lattice(start + cell);
  return cells;
}

CellBox box_between(Cell a, Cell b) {
  CellBox box{a, a};
  box.add(b);
  return box;
}

Result<std::vector<Cell>> rectangle_cells(const CellBox& box, bool filled) {
  TROUPE_TRY(check_brush_area(box));
  std::vector<Cell> cells;
  for (int y = box.min.y; y <= box.max.y; ++y) {
    const bool whole_row = filled || y == box.min.y || y == box.max.y;
    const int step = whole_row ? 1 : std::max(1, box.max.x - box.min.x);
    for (int x = box.min.x; x <= box.max.x; x += step) cells.push_back({x, y});
  }
  return cells;
}

Result<std::vector<Cell>> flood_cells(const Layout& layout, const Grid& grid, Cell start, std::optional<CellBox> limit,
                                      std::size_t most) {
  TROUPE_TRY(check_reach(start));
  CellBox within = limit ? *limit : grid.bounds();
  if (!limit) within.add(start);
  std::vector<Cell> steps = layout.neighbours(start);
  for (Cell& step : steps) step = layout.to_lattice(step) - layout.to_lattice(start);

  // For each chunk that it has come to, the cells that match and have not been taken.
  using Open = std::array<bool, std::tuple_size_v<decltype(Grid::Chunk::inks)>>;
  std::unordered_map<Cell, Open> open;
  const std::uint32_t wanted = grid.paint_at(start).value;
  std::pair<Cell, Open*> last{{}, nullptr};
  std::vector<Cell> cells;
  const auto take = [&](Cell cell) {
    if (!within.contains(cell) || !Grid::in_reach(cell)) return;
    if (const Cell place = Grid::chunk_of(cell); last.second == nullptr || last.first != place) {
      const auto [entry, fresh] = open.try_emplace(place);
      last = {place, &entry->second};
      const auto stored = fresh ? grid.chunks().find(place) : grid.chunks().end();
      for (std::size_t index = 0; fresh && index < entry->second.size(); ++index)
        entry->second[index] =
            grid.paint(stored != grid.chunks().end() ? stored->second.inks[index] : 0).value == wanted;
    }
    if (std::exchange((*last.second)[Grid::index_in_chunk(cell)], false)) cells.push_back(cell);
  };
  take(start);
  for (std::size_t next = 0; next < cells.size(); ++next) {
    if (cells.size() > most || open.size() > Grid::most_chunks)
      return fail("The fill would cover more than {} cells. Enclose the area, or fill a part of it.", most);
    const Cell middle = layout.to_lattice(cells[next]);
    for (const Cell step : steps) take(layout.from_lattice(middle + step));
  }
  return cells;
}

Grid patch_of(std::span<const Cell> cells, std::string_view value) {
  Grid patch;
  const Grid::Ink ink = patch.ink(value);
  for (const Cell cell : cells) patch.set(cell, ink);
  return patch;
}

Grid copy_cells(const Grid& grid, const CellBox& area) {
  Grid copy;
  std::unordered_map<std::uint32_t, Grid::Ink> inks;
  for (const Cell place : chunks_within(grid.chunks(), area)) {
    const Grid::Chunk& chunk = grid.chunks().at(place);
    for (std::size_t index = 0; index < chunk.inks.size(); ++index) {
      const std::uint32_t value = grid.paint(chunk.inks[index]).value;
      if (value == 0 || !area.contains(Grid::cell_in(place, index))) continue;
      Grid::Ink& ink = inks[value];
      if (ink == 0) ink = copy.ink(grid.values()[value]);
      copy.set(Grid::cell_in(place, index), ink);
    }
  }
  return copy;
}

Grid carried(const Layout& layout, const Grid& stamp, Cell from, Cell to) {
  return rearranged(stamp, [&](Cell cell) { return layout.carried(cell, from, to); }, std::identity());
}

Tile turned(const Layout& layout, Tile tile, Turn turn) {
  const bool hexagonal = layout.orientation == Orientation::hexagonal;
  const Transform change = turn_of(turn, hexagonal);
  tile.offset = tidy(change.vector(tile.offset));
  if (!tile.id) return tile;
  const Transform wanted = change * tile_turn(tile, hexagonal);
  // The first flags that give it, so that a full turn comes back to none.
  for (unsigned flags = 0; flags < 16; ++flags) {
    tile.flip_x = (flags & 1) != 0;
    tile.flip_y = (flags & 2) != 0;
    tile.flip_diagonal = (flags & 4) != 0;
    tile.turn_120 = (flags & 8) != 0;
    const Transform given = tile_turn(tile, hexagonal);
    if (length(given.x - wanted.x) + length(given.y - wanted.y) < 1e-6) break;
  }
  return tile;
}

Grid turned(const Layout& layout, const Grid& stamp, Turn turn, Cell pivot) {
  const Cell middle = layout.to_lattice(pivot);
  const auto move = [&](Cell cell) {
    return layout.from_lattice(middle + turned_step(layout, layout.to_lattice(cell) - middle, turn));
  };
  return rearranged(stamp, move, [&](const std::string& value) {
    auto stack = parse_tiles(value);
    if (!stack) return value;
    for (Tile& tile : *stack) tile = turned(layout, tile, turn);
    return tiles_text(*stack);
  });
}

// Stored projects depend on it: another mix would change which variants their terrains show.
double cell_chance(Cell cell, std::uint64_t seed) {
  std::uint64_t mixed = std::uint64_t{static_cast<std::uint32_t>(cell.y)} << 32 | static_cast<std::uint32_t>(cell.x);
  mixed += (seed + 1) * 0x9E3779B97F4A7C15U;
  mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9U;
  mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EBU;
  return static_cast<double>((mixed ^ mixed >> 31) >> 11) * 0x1p-53;
}

}  // namespace troupe
