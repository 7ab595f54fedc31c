#include "core/tiles/layout.hpp"

#include "core/schema/tile_properties.hpp"

namespace troupe {
namespace {

constexpr Vec2 swapped(Vec2 v) { return {v.y, v.x}; }
constexpr Cell swapped(Cell cell) { return {cell.y, cell.x}; }

bool is_whole(double value) { return value == std::floor(value); }
/// Tiled halves whole numbers of pixels downwards.
double half_of(double value) { return is_whole(value) ? std::floor(value / 2) : value / 2; }
double made_even(double value) { return value < 2 ? value : 2 * half_of(value); }

int cell_number(double value) {
  // Written so that a NaN gives a number too.
  if (!(value >= -Grid::reach)) return -Grid::reach;
  if (value >= Grid::reach) return Grid::reach - 1;
  const int cut = static_cast<int>(value);
  return cut - int{value < cut};
}

bool is_staggered(const Layout& layout) { return layout.orientation >= Orientation::staggered; }
bool is_shifted(const Layout& layout, int line) { return ((line & 1) != 0) != layout.stagger_even; }

/// A staggered or hexagonal grid as if its rows were the lines that shift. For `stagger_x`, x and y are swapped.
class Lines {
 public:
  explicit Lines(const Layout& layout) : layout_(layout) {
    const Vec2 cell = turned(layout.cell_size);
    size_ = {made_even(cell.x), made_even(cell.y)};
    const double side = layout.orientation == Orientation::hexagonal ? std::min(layout.hex_side, size_.y) : 0;
    slope_ = size_.y < 2 ? (size_.y - side) / 2 : half_of(size_.y - side);
    step_ = slope_ + side;
    // Tiled steps over columns in pairs, and over rows singly, which differs where the side is odd.
    pair_ = layout.stagger_x ? size_.y + side : 2 * step_;
    if (layout.stagger_even) step_ = pair_ - step_;
  }

  template <class Pair>
  Pair turned(Pair pair) const {
    return layout_.stagger_x ? swapped(pair) : pair;
  }

  Box box(Cell cell) const {
    const Vec2 corner = top_left(turned(cell));
    return {turned(corner), turned(corner + size_)};
  }

  /// Clockwise, and with the same corners as its neighbours.
  std::vector<Vec2> outline(Cell cell) const {
    const Cell own = turned(cell);
    const auto [left, top] = top_left(own);
    const double next = start_of(own.y + 1);
    const double middle = left + size_.x / 2;
    std::vector<Vec2> corners{{middle, top},          {left + size_.x, top + slope_},
                              {left + size_.x, next}, {middle, next + slope_},
                              {left, next},           {left, top + slope_}};
    if (layout_.orientation == Orientation::staggered) corners = {corners[0], corners[1], corners[3], corners[4]};
    for (Vec2& corner : corners) corner = turned(corner);
    if (layout_.stagger_x) std::reverse(corners.begin() + 1, corners.end());
    return corners;
  }

  Cell cell_at(Vec2 at) const {
    const Vec2 point = turned(at);
    int line = cell_number(2 * std::floor(point.y / pair_));
    if (point.y >= start_of(line + 1)) ++line;
    const auto place_in = [&](int row) { return point.x / size_.x - (is_shifted(layout_, row) ? 0.5 : 0); };
    const double from_middle = std::abs(2 * (place_in(line) - cell_number(place_in(line))) - 1);
    if (point.y - start_of(line) < slope_ * from_middle) --line;
    return turned(Cell{cell_number(place_in(line)), cell_number(line)});
  }

 private:
  double start_of(int line) const { return (line >> 1) * pair_ + (line & 1) * step_; }
  Vec2 top_left(Cell own) const {
    return {(own.x + (is_shifted(layout_, own.y) ? 0.5 : 0)) * size_.x, start_of(own.y)};
  }

  const Layout& layout_;
  Vec2 size_;
  double slope_ = 0;
  double step_ = 0;
  double pair_ = 0;
};

}  // namespace

const Record* tilemap_of(const Record& record) {
  const Record* above = &record;
  while (above != nullptr && !above->is("tilemap")) above = above->parent;
  return above;
}

Layout Layout::of(const Record& record, const JsonObject* over) {
  const Record* map = tilemap_of(record);
  if (map == nullptr) return {};
  const auto get = [&](const auto& property) {
    const Json* laid_over = over != nullptr ? over->if_contains(property.key) : nullptr;
    return laid_over != nullptr ? read(laid_over, property) : map->get(property);
  };
  const auto choice = [&](const Property<Text>& property) {
    return std::ranges::find(property.choices, get(property)) - property.choices.begin();
  };
  return {.orientation = static_cast<Orientation>(choice(props::orientation)),
          .cell_size = get(props::cell_size),
          .offset = get(props::grid_offset),
          .stagger_x = choice(props::stagger_axis) == 1,
          .stagger_even = choice(props::stagger_index) == 1,
          .hex_side = get(props::hex_side),
          .order = static_cast<RenderOrder>(choice(props::render_order))};
}

Box Layout::box(Cell cell) const {
  if (is_staggered(*this)) {
    const Box found = Lines(*this).box(cell);
    return {found.min + offset, found.max + offset};
  }
  Vec2 corner{cell.x * cell_size.x, cell.y * cell_size.y};
  if (orientation == Orientation::isometric) {
    const double across = (cell.x - cell.y) * cell_size.x;
    corner = {is_whole(cell_size.x) ? std::ceil(across / 2) : across / 2, (cell.x + cell.y) * cell_size.y / 2};
  }
  return {corner + offset, corner + offset + cell_size};
}

std::vector<Vec2> Layout::outline(Cell cell) const {
  std::vector<Vec2> corners;
  if (is_staggered(*this)) {
    corners = Lines(*this).outline(cell);
  } else {
    for (const Cell step : {Cell{0, 0}, Cell{1, 0}, Cell{1, 1}, Cell{0, 1}}) {
      const auto [x, y] = cell + step;
      const Vec2 units = orientation == Orientation::isometric ? Vec2{(x - y + 1) / 2.0, (x + y) / 2.0}
                                                               : Vec2{static_cast<double>(x), static_cast<double>(y)};
      corners.push_back(units * cell_size);
    }
  }
  for (Vec2& corner : corners) corner = corner + offset;
  return corners;
}

Cell Layout::cell_at(Vec2 point) const {
  point = point - offset;
  if (is_staggered(*this)) return Lines(*this).cell_at(point);
  const Vec2 units{point.x / cell_size.x, point.y / cell_size.y};
  if (orientation == Orientation::orthogonal) return {cell_number(units.x), cell_number(units.y)};
  return {cell_number(units.y + units.x - 0.5), cell_number(units.y - units.x + 0.5)};
}

Box Layout::around(const CellBox& cells) const {
  Box all;
  if (cells.empty()) return all;
  // The line next to an outermost one may be the one that is shifted.
  const Cell second{std::min(cells.min.x + 1, cells.max.x), std::min(cells.min.y + 1, cells.max.y)};
  for (const int y : {cells.min.y, second.y, cells.max.y}) {
    for (const int x : {cells.min.x, second.x, cells.max.x}) all.add(box({x, y}));
  }
  return all;
}

CellBox Layout::cells_near(const Box& area) const {
  CellBox cells;
  if (area.empty()) return cells;
  for (const Vec2 corner : area.corners()) cells.add(cell_at(corner));
  return grown(cells, orientation == Orientation::orthogonal ? 1 : 2);
}

Cell Layout::to_lattice(Cell cell) const {
  if (!is_staggered(*this)) return cell;
  const auto [place, line] = stagger_x ? swapped(cell) : cell;
  const int halves = 2 * place + int{is_shifted(*this, line)} - int{stagger_even};
  const auto [across, down] = stagger_x ? Cell{line, halves} : Cell{halves, line};
  return {(down + across) / 2, (down - across) / 2};
}

Cell Layout::from_lattice(Cell point) const {
  if (!is_staggered(*this)) return point;
  const Cell screen{point.x - point.y, point.x + point.y};
  const auto [halves, line] = stagger_x ? swapped(screen) : screen;
  const Cell cell{(halves - int{is_shifted(*this, line)} + int{stagger_even}) / 2, line};
  return stagger_x ? swapped(cell) : cell;
}

std::vector<Cell> Layout::neighbours(Cell cell) const {
  std::vector<Cell> cells{{0, -1}, {1, 0}, {0, 1}, {-1, 0}};
  if (orientation == Orientation::hexagonal) {
    cells = stagger_x ? std::vector<Cell>{{-1, 0}, {-1, -1}, {0, -1}, {1, 0}, {1, 1}, {0, 1}}
                      : std::vector<Cell>{{0, -1}, {1, -1}, {1, 0}, {0, 1}, {-1, 1}, {-1, 0}};
  } else if (orientation == Orientation::staggered && stagger_x) {
    std::ranges::rotate(cells, cells.end() - 1);
  }
  const Cell own = to_lattice(cell);
  for (Cell& step : cells) step = from_lattice(own + step);
  return cells;
}

std::array<Cell, 8> Layout::ring(Cell cell) const {
  std::array<Cell, 8> cells = ring_steps;
  const Cell own = to_lattice(cell);
  for (Cell& step : cells) step = from_lattice(own + step);
  return cells;
}

std::pair<std::int32_t, std::int32_t> Layout::drawing_key(Cell cell) const {
  if (orientation == Orientation::isometric) return {cell.x + cell.y, cell.x};
  if (is_staggered(*this)) return {stagger_x ? 2 * cell.y + int{is_shifted(*this, cell.x)} : cell.y, cell.x};
  const bool up = order == RenderOrder::right_up || order == RenderOrder::left_up;
  const bool left = order == RenderOrder::left_down || order == RenderOrder::left_up;
  return {up ? -cell.y : cell.y, left ? -cell.x : cell.x};
}

Transform tile_turn(const Tile& tile, bool hexagonal) {
  const Transform flips{{tile.flip_x ? -1.0 : 1.0, 0}, {0, tile.flip_y ? -1.0 : 1.0}, {}};
  if (!hexagonal) return tile.flip_diagonal ? flips * Transform{{0, 1}, {1, 0}, {}} : flips;
  constexpr double rise = 0.8660254037844386;
  constexpr std::array<Vec2, 4> sixths{{{1, 0}, {0.5, rise}, {-0.5, rise}, {-1, 0}}};
  const Vec2 x = sixths[(tile.flip_diagonal ? 1 : 0) + (tile.turn_120 ? 2 : 0)];
  return Transform{x, {-x.y, x.x}, {}} * flips;
}

Transform Layout::place(Cell cell, const Tile& tile, Vec2 size, Vec2 tile_offset, TileFit fit) const {
  const Vec2 room = fit == TileFit::none ? size : cell_size;
  Vec2 scale = fit == TileFit::none ? Vec2{1, 1} : Vec2{room.x / size.x, room.y / size.y};
  if (fit == TileFit::contain) scale.x = scale.y = std::min(scale.x, scale.y);
  const bool hexagonal = orientation == Orientation::hexagonal;
  const Vec2 half = (tile.flip_diagonal && !hexagonal ? swapped(room) : room) / 2;
  const Box own = box(cell);
  Transform placed = tile_turn(tile, hexagonal) * Transform{{scale.x, 0}, {0, scale.y}, -(size * scale) / 2};
  placed.origin = placed.origin + Vec2{own.min.x + half.x, own.max.y - half.y} + tile_offset * scale + tile.offset;
  return placed;
}

}  // namespace troupe
