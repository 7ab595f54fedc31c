#include "core/base/text.hpp"
#include "core/runtime/physics/colliders.hpp"
#include "core/scene/polygon.hpp"
#include "core/tiles/outlines.hpp"

namespace troupe::physics {
namespace {

/// A layer is made in squares of this many cells a side, so that painting costs what it touches.
constexpr int square_side = 32;
constexpr double same_point = 0.02;

Cell square_of(Cell cell) { return {cell.x >> 5, cell.y >> 5}; }
CellBox cells_of(Cell square) {
  const Cell corner{square.x * square_side, square.y * square_side};
  return {corner, corner + Cell{square_side - 1, square_side - 1}};
}

/// One side of an outline, with the corners on either side of it, by which Box2D glides over its ends.
struct Edge {
  std::array<Vec2, 4> corners;
  /// A line has no inside, and blocks from both sides.
  bool line = false;
  Vec2 one_way;
  std::string surface;
};

Vec2 direction_of(Side side) {
  constexpr std::array<Vec2, 5> directions{{{0, 0}, {0, -1}, {1, 0}, {0, 1}, {-1, 0}}};
  return directions[static_cast<std::size_t>(side)];
}

std::size_t side_count(const Outline& outline) { return outline.points.size() - (outline.closed ? 0 : 1); }

/// A corner of the solid that goes on from an open end, across the edge of a square or a change of surface. With
/// `onwards` false, one that leads up to it.
Vec2 continuation(std::span<const Outline> around, Side one_way, Vec2 end, Vec2 along, bool onwards) {
  const double sign = onwards ? 1 : -1;
  Vec2 best = along;
  double sharpest = -std::numbers::pi;
  for (const Outline& outline : around) {
    for (std::size_t i = 0; outline.one_way == one_way && i < side_count(outline); ++i) {
      const std::array side{outline.points[i], outline.points[(i + 1) % outline.points.size()]};
      const Vec2 way = side[1] - side[0];
      if (std::abs(cross(way, end - side[0])) > same_point * (std::abs(way.x) + std::abs(way.y))) continue;
      if (distance_to_edge(side, end) > same_point || length(side[onwards ? 1 : 0] - end) <= same_point) continue;
      // As the outlines do, it turns right where two solids touch at a corner.
      const double turn = std::atan2(cross(along, way) * sign, dot(along, way));
      if (turn > sharpest) std::tie(sharpest, best) = std::pair(turn, way);
    }
  }
  return end + unit(best) * (square_side * sign);
}

/// The shapes of the cells of `area` that are lines. Merged outlines do not say which they are.
std::vector<Outline> lines_in(TileReader& reader, const CellBox& area) {
  bool any = false;
  for (TileReader::Look look = 0; look < reader.look_count() && !any; ++look) {
    for (const ShownTile& shown : reader.tiles(look)) {
      if (shown.tileset == nullptr || !shown.tile.id) continue;
      any = any || !std::ranges::all_of(shown.tileset->data(*shown.tile.id).shapes, &TileShape::closed);
    }
  }
  std::vector<Outline> lines;
  for (int y = area.min.y; any && y <= area.max.y; ++y) {
    for (int x = area.min.x; x <= area.max.x; ++x) {
      for (Outline& shape : cell_shapes(reader, {x, y})) {
        if (!shape.closed) lines.push_back(std::move(shape));
      }
    }
  }
  return lines;
}

bool lies_on(std::span<const Outline> lines, Vec2 point) {
  return std::ranges::any_of(lines, [&](const Outline& line) {
    for (std::size_t i = 0; i + 1 < line.points.size(); ++i) {
      if (distance_to_edge(std::span(line.points).subspan(i, 2), point) <= same_point) return true;
    }
    return false;
  });
}

/// In the layer's coordinates.
std::vector<Edge> edges_in(TileReader& reader, const CellBox& area) {
  const std::vector<Outline> outlines = solid_outlines(reader, area);
  const bool open = !std::ranges::all_of(outlines, &Outline::closed);
  const std::vector<Outline> around = open ? solid_outlines(reader, grown(area, 1)) : std::vector<Outline>();
  const std::vector<Outline> lines = outlines.empty() ? outlines : lines_in(reader, area);
  std::vector<Edge> edges;
  for (const Outline& outline : outlines) {
    const std::vector<Vec2>& points = outline.points;
    const std::size_t count = points.size();
    if (count < 2) continue;
    const bool line = lies_on(lines, (points[0] + points[1]) / 2);
    const Vec2 one_way = direction_of(outline.one_way);
    for (std::size_t i = 0; i < side_count(outline); ++i) {
      std::array corners{points[(i + count - 1) % count], points[i], points[(i + 1) % count], points[(i + 2) % count]};
      const Vec2 along = corners[2] - corners[1];
      if (!outline.closed && i == 0) corners[0] = continuation(around, outline.one_way, corners[1], along, false);
      if (!outline.closed && i + 2 == count)
        corners[3] = continuation(around, outline.one_way, corners[2], along, true);
      if (one_way != Vec2{}) {
        if (line && dot(unit_normal(corners[1], corners[2]), one_way) < 0) std::ranges::reverse(corners);
        if (dot(unit_normal(corners[1], corners[2]), one_way) <= least_facing) continue;
      }
      edges.push_back({corners, line && one_way == Vec2{}, one_way, outline.surface});
    }
  }
  return edges;
}

std::string digest_of(std::span<const Edge> edges) {
  runtime::StateHash hash;
  for (const Edge& edge : edges) {
    for (const Vec2 corner : edge.corners) hash.add(corner);
    hash.add(edge.one_way);
    hash.add(std::uint64_t{edge.line});
    hash.add_text(edge.surface);
  }
  return hash.text();
}

/// That of the material whose name it is, else the layer's own.
const Material& material_for(Collider& layer, const Model& model, const std::string& surface) {
  if (const auto known = layer.materials.find(surface); known != layer.materials.end()) return known->second;
  Material material = layer.materials.begin()->second;
  for (const Record* asset : model.listed(Family::asset)) {
    if (!asset->is("physicsmaterial") || lowered(asset->get(props::name)) != lowered(surface)) continue;
    material = material_of(asset);
    break;
  }
  material.name = surface;
  return layer.materials.emplace(surface, std::move(material)).first->second;
}

void build_square(Collider& layer, const Model& model, Patch& patch, std::vector<Edge> edges) {
  const Transform& placement = layer.placement;
  for (Edge& edge : edges) {
    for (Vec2& corner : edge.corners) corner = placement.point(corner);
    if (cross(placement.x, placement.y) < 0) std::ranges::reverse(edge.corners);
  }
  std::erase_if(edges, [](const Edge& edge) {
    return !in_reach(edge.corners[1]) || !in_reach(edge.corners[2]) ||
           (in_metres(edge.corners[2]) - in_metres(edge.corners[1])).Length() < in_metres(same_point);
  });
  Body& body = *layer.body;
  b2BodyDef definition;
  definition.type = body.solver->GetType();
  definition.position = body.solver->GetPosition();
  definition.angle = body.solver->GetAngle();
  patch.solver = body.space->solver.CreateBody(&definition);
  patch.pieces.reserve(edges.size());
  for (const Edge& edge : edges) {
    const auto& [before, from, to, after] = edge.corners;
    patch.pieces.push_back({.shape = Convex::of(std::array{from, to}),
                            .collider = &layer,
                            .face = edge.line ? Vec2{} : unit_normal(from, to),
                            .one_way = unit(placement.vector(edge.one_way)),
                            .material = &material_for(layer, model, edge.surface)});
    b2EdgeShape shape;
    shape.SetOneSided(in_metres(from + unit(before - from) * metre), in_metres(from), in_metres(to),
                      in_metres(to + unit(after - to) * metre));
    shape.m_oneSided = !edge.line;
    shape.m_radius = in_metres(resting_depth / 2);
    add_fixture(*patch.solver, shape, patch.pieces.back());
  }
  body.space->index(patch);
  body.space->disturb(body.frame.around(patch.bounds));
}

/// The squares that the chunks bear on whose revisions are not those noted.
std::set<Cell> changed_squares(const Grid& grid, TileCells& tiles) {
  std::set<Cell> squares;
  const auto add = [&](Cell chunk) {
    const CellBox cells = grown(cells_of_chunk(chunk), terrain_reach + 2);
    for (const int y : {cells.min.y, cells.max.y}) {
      for (const int x : {cells.min.x, cells.max.x}) squares.insert(square_of({x, y}));
    }
  };
  const bool other = std::exchange(tiles.grid, grid.identity()) != grid.identity();
  std::erase_if(tiles.revisions, [&](const auto& entry) {
    const bool gone = other || !grid.chunks().contains(entry.first);
    if (gone) add(entry.first);
    return gone;
  });
  for (const auto& [place, chunk] : grid.chunks()) {
    const auto [entry, fresh] = tiles.revisions.try_emplace(place);
    if (std::exchange(entry->second, chunk.revision) != chunk.revision || fresh) add(place);
  }
  return squares;
}

}  // namespace

void build_tiles(Collider& layer, const Model& model, Tilesets& tilesets) {
  const Record& record = *layer.object->record;
  if (!record.grid) return;
  TileReader& reader = layer.tiles->reader.emplace(model, tilesets, Layout::of(record), *record.grid);
  for (const Cell square : changed_squares(*record.grid, *layer.tiles)) {
    std::vector<Edge> edges = edges_in(reader, cells_of(square));
    std::string digest = digest_of(edges);
    if (const auto old = layer.patches.find(square); old != layer.patches.end()) {
      if (old->second.digest == digest) continue;
      clear(layer, old->second);
      layer.patches.erase(old);
    }
    if (edges.empty()) continue;
    Patch& patch = layer.patches[square];
    patch.digest = std::move(digest);
    build_square(layer, model, patch, std::move(edges));
  }
}

bool is_in_tiles(Collider& layer, Vec2 point) {
  const auto back = layer.placement.inverse();
  if (!layer.tiles->reader || !back) return false;
  TileReader& reader = *layer.tiles->reader;
  const Vec2 local = back->point(layer.body->into_frame(point));
  if (!is_finite(local)) return false;
  return std::ranges::any_of(cell_shapes(reader, reader.layout().cell_at(local)),
                             [&](const Outline& shape) { return shape.closed && contains(shape.points, local); });
}

}  // namespace troupe::physics
