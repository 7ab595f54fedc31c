#include "core/tiles/outlines.hpp"

#include <numeric>

namespace troupe {
namespace {

/// Corners are compared as whole numbers of this many to a pixel.
constexpr double fineness = 256;

struct Point {
  std::int64_t x = 0;
  std::int64_t y = 0;

  static Point of(Vec2 v) { return {std::llround(v.x * fineness), std::llround(v.y * fineness)}; }
  Vec2 vec() const { return {static_cast<double>(x) / fineness, static_cast<double>(y) / fineness}; }
  friend auto operator<=>(const Point&, const Point&) = default;
};

/// Only sides of one sort can cancel or join.
struct Sort {
  bool solid = true;
  Side one_way = Side::none;
  friend auto operator<=>(const Sort&, const Sort&) = default;
};

struct Edge {
  Sort sort;
  /// Into the list of surfaces.
  std::size_t surface = 0;
  Point from;
  Point to;
  /// False for a side of a cell outside the area, which only takes others away.
  bool wanted = true;

  auto start() const { return std::tuple(sort, surface, from); }
  auto end() const { return std::tuple(sort, surface, to); }
  Vec2 direction() const { return Point{to.x - from.x, to.y - from.y}.vec(); }
};

Side turned_side(Side side, const Transform& turn) {
  if (side == Side::none) return side;
  const Cell step = ring_steps[2 * (static_cast<std::size_t>(side) - 1)];
  const Vec2 facing = turn.vector({static_cast<double>(step.x), static_cast<double>(step.y)});
  if (std::abs(facing.x) > std::abs(facing.y)) return facing.x > 0 ? Side::right : Side::left;
  return facing.y > 0 ? Side::bottom : Side::top;
}

const TileData* data_of(const ShownTile& shown) {
  return shown.tileset != nullptr && shown.tile.id ? &shown.tileset->data(*shown.tile.id) : nullptr;
}

/// The topmost tile that fills the cell and blocks from every side.
const TileData* block_in(std::span<const ShownTile> stack) {
  for (const ShownTile& shown : stack | std::views::reverse) {
    const TileData* data = data_of(shown);
    if (data != nullptr && data->solid && data->one_way == Side::none) return data;
  }
  return nullptr;
}

std::vector<Outline> shapes_of(const Layout& layout, Cell cell, std::span<const ShownTile> stack) {
  if (const TileData* block = block_in(stack)) return {{.points = layout.outline(cell), .surface = block->surface}};
  std::vector<Outline> shapes;
  for (const ShownTile& shown : stack) {
    const TileData* data = data_of(shown);
    if (data == nullptr || (!data->solid && data->shapes.empty())) continue;
    const Tileset& tileset = *shown.tileset;
    const Vec2 size = data->picture ? data->picture->size : tileset.tile_size;
    const Transform placed = layout.place(cell, shown.tile, size, tileset.tile_offset, tileset.fit);
    const Side side = turned_side(data->one_way, tile_turn(shown.tile, layout.orientation == Orientation::hexagonal));
    if (data->solid) {
      shapes.push_back({layout.outline(cell), true, side, data->surface});
      continue;
    }
    for (const TileShape& shape : data->shapes) {
      if (shape.points.empty()) continue;
      shapes.push_back({shape.points, shape.closed, side, data->surface});
      for (Vec2& point : shapes.back().points) point = placed.point(point);
      if (shape.closed && cross(placed.x, placed.y) < 0) std::ranges::reverse(shapes.back().points);
    }
  }
  return shapes;
}

/// Gathers the sides of shapes, and takes away those that lie back to back.
class Edges {
 public:
  std::size_t surface_number(const std::string& name) {
    const auto [entry, fresh] = numbers_.try_emplace(name, surfaces_.size());
    if (fresh) surfaces_.push_back(name);
    return entry->second;
  }
  const std::string& surface(std::size_t number) const { return surfaces_[number]; }

  void add(Edge edge) {
    if (edge.from == edge.to) return;
    const auto [low, high] = std::minmax(edge.from, edge.to);
    const std::int64_t common = std::gcd(high.x - low.x, high.y - low.y);
    const Point step{(high.x - low.x) / common, (high.y - low.y) / common};
    // Wraps around far out, where it still differs between any lines that are near each other.
    const auto wide = [](std::int64_t value) { return static_cast<std::uint64_t>(value); };
    lines_[{edge.sort, step, wide(step.x) * wide(low.y) - wide(step.y) * wide(low.x)}].push_back(edge);
  }

  void add(Outline shape, bool wanted) {
    std::vector<Vec2>& points = shape.points;
    // Lines have no inside, so they are all made to run one way, and can then join.
    if (!shape.closed && Point::of(points.back()) < Point::of(points.front())) std::ranges::reverse(points);
    const std::size_t number = surface_number(shape.surface);
    for (std::size_t i = 0; i + (shape.closed ? 0 : 1) < points.size(); ++i) {
      add({{shape.closed, shape.one_way},
           number,
           Point::of(points[i]),
           Point::of(points[(i + 1) % points.size()]),
           wanted});
    }
  }

  std::vector<Edge> uncovered() const {
    std::vector<Edge> left;
    for (const auto& [line, edges] : lines_) sweep(edges, left);
    return left;
  }

 private:
  /// Goes along one line, keeping each stretch that sides run along in only one direction.
  static void sweep(const std::vector<Edge>& edges, std::vector<Edge>& left) {
    std::vector<std::pair<Point, std::size_t>> ends;
    for (std::size_t i = 0; i < edges.size(); ++i) {
      ends.emplace_back(edges[i].from, i);
      ends.emplace_back(edges[i].to, i);
    }
    std::ranges::sort(ends);
    // Those that are open here, by direction; the wanted ones sort last.
    std::array<std::set<std::pair<bool, std::size_t>>, 2> open;
    for (std::size_t i = 0; i + 1 < ends.size(); ++i) {
      const auto& [here, index] = ends[i];
      auto& like = open[edges[index].from < edges[index].to ? 0 : 1];
      if (const std::pair key{edges[index].wanted, index}; like.erase(key) == 0) like.insert(key);
      const Point next = ends[i + 1].first;
      for (std::size_t way = 0; way < 2 && next != here; ++way) {
        if (open[way].empty() || !open[way].rbegin()->first) continue;
        Edge stretch = edges[open[way].rbegin()->second];
        if (stretch.sort.solid && !open[1 - way].empty()) continue;
        std::tie(stretch.from, stretch.to) = way == 0 ? std::pair{here, next} : std::pair{next, here};
        left.push_back(stretch);
      }
    }
  }

  std::map<std::tuple<Sort, Point, std::uint64_t>, std::vector<Edge>> lines_;
  std::vector<std::string> surfaces_;
  std::map<std::string, std::size_t> numbers_;
};

bool runs_straight(const Edge& a, const Edge& b) {
  return cross(a.direction(), b.direction()) == 0 && dot(a.direction(), b.direction()) > 0;
}

/// Links edges end to start. Where two solids touch at a corner it turns right, which keeps them apart.
void chain(const Edges& gathered, std::vector<Outline>& outlines) {
  std::vector<Edge> edges = gathered.uncovered();
  std::ranges::stable_sort(edges, {}, &Edge::start);
  const std::size_t none = edges.size();
  std::vector<std::size_t> next(edges.size(), none);
  std::vector<char> followed(edges.size());
  for (std::size_t i = 0; i < edges.size(); ++i) {
    const Vec2 along = edges[i].direction();
    double sharpest = -std::numeric_limits<double>::infinity();
    for (const Edge& other : std::ranges::equal_range(edges, edges[i].end(), {}, &Edge::start)) {
      const auto index = static_cast<std::size_t>(&other - edges.data());
      const double turn = std::atan2(cross(along, other.direction()), dot(along, other.direction()));
      if (followed[index] != 0 || turn <= sharpest) continue;
      sharpest = turn;
      next[i] = index;
    }
    if (next[i] != none) followed[next[i]] = 1;
  }
  std::vector<char> taken(edges.size());
  for (const bool loops : {false, true}) {
    for (std::size_t first = 0; first < edges.size(); ++first) {
      if (taken[first] != 0 || (followed[first] != 0) != loops) continue;
      const Edge& start = edges[first];
      Outline outline{{start.from.vec()}, loops, start.sort.one_way, gathered.surface(start.surface)};
      for (std::size_t at = first; at != none && taken[at] == 0; at = next[at]) {
        taken[at] = 1;
        if (next[at] == first || (next[at] != none && runs_straight(edges[at], edges[next[at]]))) continue;
        outline.points.push_back(edges[at].to.vec());
      }
      outlines.push_back(std::move(outline));
    }
  }
}

/// The looks of the chunks that may show something in an area.
class Looks {
 public:
  Looks(TileReader& reader, const CellBox& area) {
    for (const Cell chunk : reader.chunks_in(area)) chunks_.emplace(chunk, reader.read_chunk(chunk));
    for (TileReader::Look look = 0; look < reader.look_count(); ++look) {
      const auto stack = reader.tiles(look);
      blocks_.push_back(block_in(stack));
      has_shapes_.push_back(!shapes_of(reader.layout(), {}, stack).empty());
    }
  }

  const std::unordered_map<Cell, TileReader::ChunkLooks>& chunks() const { return chunks_; }
  bool has_shapes(TileReader::Look look) const { return has_shapes_[look]; }
  const TileData* block(TileReader::Look look) const { return blocks_[look]; }
  bool is_block(Cell cell) const {
    const auto chunk = chunks_.find(Grid::chunk_of(cell));
    return chunk != chunks_.end() && block(chunk->second[Grid::index_in_chunk(cell)]) != nullptr;
  }

 private:
  std::unordered_map<Cell, TileReader::ChunkLooks> chunks_;
  std::vector<const TileData*> blocks_;
  std::vector<bool> has_shapes_;
};

}  // namespace

std::vector<Outline> cell_shapes(TileReader& reader, Cell cell) {
  return shapes_of(reader.layout(), cell, reader.at(cell));
}

std::vector<Outline> solid_outlines(TileReader& reader, const CellBox& area) {
  const Layout& layout = reader.layout();
  const CellBox wider = grown(shared_cells(area, grown({{}, {}}, Grid::reach)), 1);
  const Looks looks(reader, wider);
  std::vector<Cell> steps = layout.neighbours({});
  for (Cell& step : steps) step = layout.to_lattice(step);

  Edges edges;
  std::vector<Outline> outlines;
  const auto add_block = [&](Cell cell, const TileData& block) {
    std::vector<Vec2> corners;
    for (std::size_t side = 0; side < steps.size(); ++side) {
      // Most sides are between two blocks, and are best never gathered.
      if (looks.is_block(layout.from_lattice(layout.to_lattice(cell) + steps[side]))) continue;
      if (corners.empty()) corners = layout.outline(cell);
      edges.add({{},
                 edges.surface_number(block.surface),
                 Point::of(corners[side]),
                 Point::of(corners[(side + 1) % corners.size()]),
                 area.contains(cell)});
    }
  };
  for (const Cell chunk : chunks_within(looks.chunks(), wider)) {
    const TileReader::ChunkLooks& shown = looks.chunks().at(chunk);
    for (std::size_t index = 0; index < shown.size(); ++index) {
      const Cell cell = Grid::cell_in(chunk, index);
      if (!looks.has_shapes(shown[index]) || !wider.contains(cell)) continue;
      if (const TileData* block = looks.block(shown[index])) {
        add_block(cell, *block);
        continue;
      }
      for (Outline& shape : shapes_of(layout, cell, reader.tiles(shown[index]))) {
        if (shape.points.size() > 1) {
          edges.add(std::move(shape), area.contains(cell));
        } else if (area.contains(cell)) {
          outlines.push_back(std::move(shape));
        }
      }
    }
  }
  chain(edges, outlines);
  return outlines;
}

}  // namespace troupe
