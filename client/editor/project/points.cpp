#include "client/editor/project/points.hpp"

namespace troupe::editor {

bool has_points(const Record& record) {
  return record.is("shape") && std::ranges::contains(props::only_pointed_shapes.values, record.get(props::shape));
}

Path Path::of(const Record& record, const Transform& world) {
  return {record.get(props::points), record.get(props::shape) == "polygon", world};
}

Path Path::from_sketch(const Json& sketch) {
  return {read(member(sketch, "points"), props::points), flag_at(sketch, "closed")};
}

std::optional<std::size_t> Path::point_near(Vec2 point, double reach) const {
  std::optional<std::size_t> found;
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (const double distance = length(at(i) - point); distance <= reach) {
      reach = distance;
      found = i;
    }
  }
  return found;
}

std::optional<Path::Spot> Path::edge_near(Vec2 point, double reach) const {
  std::optional<Spot> found;
  for (std::size_t i = 0; i < edges(); ++i) {
    const Vec2 edge = at(i + 1) - at(i);
    if (edge == Vec2{}) continue;
    const Vec2 foot = at(i) + edge * std::clamp(dot(point - at(i), edge) / dot(edge, edge), 0.0, 1.0);
    if (const double distance = length(foot - point); distance <= reach) {
      reach = distance;
      found = Spot{i + 1, foot};
    }
  }
  return found;
}

void Path::insert(const Spot& spot) {
  points.insert(points.begin() + static_cast<std::ptrdiff_t>(spot.index),
                tidy(world.inverse().value_or(Transform{}).point(spot.point)));
}

void Path::move(const PointSet& chosen, Vec2 shift) {
  const Vec2 local = world.inverse().value_or(Transform{}).vector(shift);
  for (const std::size_t index : chosen) {
    if (index < points.size()) points[index] = tidy(points[index] + local);
  }
}

bool Path::remove(const PointSet& chosen) {
  std::vector<Vec2> kept;
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (!chosen.contains(i)) kept.push_back(points[i]);
  }
  if (kept.size() < fewest()) return false;
  points = std::move(kept);
  return true;
}

Json Path::json() const {
  JsonArray list;
  for (const Vec2 point : points) list.push_back(to_json(point));
  return list;
}

Json Path::sketch_json() const { return JsonObject{{"points", json()}, {"closed", closed}}; }

Vec2 at_even_angle(Vec2 from, Vec2 point) {
  const Vec2 way = point - from;
  const double longer = std::max(std::abs(way.x), std::abs(way.y));
  // The tangent of half the angle between a straight line and a diagonal.
  constexpr double between = 0.4142;
  const Vec2 unit{std::abs(way.x) < between * longer ? 0 : std::copysign(1.0, way.x),
                  std::abs(way.y) < between * longer ? 0 : std::copysign(1.0, way.y)};
  return from + unit * std::round(dot(way, unit) / dot(unit, unit));
}

}  // namespace troupe::editor
