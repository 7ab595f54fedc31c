#include "core/scene/polygon.hpp"

#include <numeric>

namespace troupe {
namespace {

constexpr std::size_t most_corners_to_triangulate = 512;
/// The cosine of the turn past which a mitre would be over twice as long as the stroke is wide.
constexpr double sharpest_miter = -0.5;

Vec2 after(Polygon polygon, std::size_t index) { return polygon[(index + 1) % polygon.size()]; }

Box box_of(Vec2 a, Vec2 b) {
  Box box{a, a};
  box.add(b);
  return box;
}

bool segments_meet(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
  return box_of(a, b).overlaps(box_of(c, d)) && cross(b - a, c - a) * cross(b - a, d - a) <= 0 &&
         cross(d - c, a - c) * cross(d - c, b - c) <= 0;
}

bool segment_touches(Vec2 a, Vec2 b, const Box& box) {
  if (!box_of(a, b).overlaps(box)) return false;
  const auto corners = box.corners();
  return std::ranges::any_of(corners, [&](Vec2 corner) { return cross(b - a, corner - a) <= 0; }) &&
         std::ranges::any_of(corners, [&](Vec2 corner) { return cross(b - a, corner - a) >= 0; });
}

bool crosses_itself(Polygon polygon) {
  const std::size_t count = polygon.size();
  for (std::size_t i = 0; i < count; ++i) {
    for (std::size_t j = i + 2; j < (i == 0 ? count - 1 : count); ++j) {
      if (segments_meet(polygon[i], after(polygon, i), polygon[j], after(polygon, j))) return true;
    }
  }
  return false;
}

/// Whether a triangle of neighbouring corners of a clockwise ring can be cut off.
bool is_ear(Polygon polygon, std::span<const std::uint32_t> ring, const std::array<std::uint32_t, 3>& ear) {
  const Vec2 a = polygon[ear[0]];
  const Vec2 b = polygon[ear[1]];
  const Vec2 c = polygon[ear[2]];
  if (cross(b - a, c - b) <= 0) return false;
  return std::ranges::none_of(ring, [&](std::uint32_t corner) {
    const Vec2 p = polygon[corner];
    return cross(b - a, p - a) >= 0 && cross(c - b, p - b) >= 0 && cross(a - c, p - c) >= 0 &&
           !std::ranges::contains(ear, corner);
  });
}

}  // namespace

double signed_area(Polygon polygon) {
  double twice = 0;
  for (std::size_t i = 1; i + 1 < polygon.size(); ++i)
    twice += cross(polygon[i] - polygon[0], polygon[i + 1] - polygon[0]);
  return twice / 2;
}

bool contains(Polygon polygon, Vec2 point) {
  bool inside = false;
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const Vec2 a = polygon[i];
    const Vec2 b = after(polygon, i);
    if ((a.y > point.y) != (b.y > point.y) && point.x < a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y)) {
      inside = !inside;
    }
  }
  return inside;
}

double distance_to_edge(Polygon polygon, Vec2 point) {
  double least = std::numeric_limits<double>::infinity();
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const Vec2 edge = after(polygon, i) - polygon[i];
    const Vec2 offset = point - polygon[i];
    const double along = dot(edge, edge) > 0 ? std::clamp(dot(offset, edge) / dot(edge, edge), 0.0, 1.0) : 0;
    least = std::min(least, length(offset - edge * along));
  }
  return least;
}

bool touches(Polygon polygon, const Box& box) {
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    if (segment_touches(polygon[i], after(polygon, i), box)) return true;
  }
  return contains(polygon, box.min);
}

std::vector<std::uint32_t> triangulate(Polygon polygon) {
  if (polygon.size() < 3 || polygon.size() > most_corners_to_triangulate || crosses_itself(polygon)) return {};
  std::vector<std::uint32_t> ring(polygon.size());
  std::ranges::iota(ring, 0U);
  if (signed_area(polygon) < 0) std::ranges::reverse(ring);

  std::vector<std::uint32_t> triangles;
  for (std::size_t at = 0, misses = 0; ring.size() > 3;) {
    at %= ring.size();
    const std::array ear{ring[(at + ring.size() - 1) % ring.size()], ring[at], ring[(at + 1) % ring.size()]};
    if (is_ear(polygon, ring, ear)) {
      triangles.append_range(ear);
      ring.erase(ring.begin() + static_cast<std::ptrdiff_t>(at));
      misses = 0;
    } else if (++misses > ring.size()) {
      return {};
    }
    ++at;
  }
  triangles.append_range(ring);
  return triangles;
}

Vec2 miter(Vec2 normal_before, Vec2 normal_after) {
  return (normal_before + normal_after) / (1 + std::max(dot(normal_before, normal_after), sharpest_miter));
}

Vec2 unit_normal(Vec2 from, Vec2 to) {
  const Vec2 edge = to - from;
  const double size = std::sqrt(dot(edge, edge));
  return size > 0 ? Vec2{edge.y, -edge.x} / size : Vec2{};
}

std::vector<Rib> stroke_ribs(Polygon path, double width, bool closed) {
  std::vector<Rib> ribs;
  const std::size_t count = path.size();
  if (count < 2) return ribs;
  for (std::size_t i = 0; i < count; ++i) {
    const auto add = [&](Vec2 side) { ribs.push_back({path[i] + side * (width / 2), path[i] - side * (width / 2)}); };
    Vec2 arriving = unit_normal(path[(i + count - 1) % count], path[i]);
    Vec2 leaving = unit_normal(path[i], after(path, i));
    if (!closed && i == 0) arriving = leaving;
    if (!closed && i + 1 == count) leaving = arriving;
    if (dot(arriving, leaving) >= sharpest_miter) {
      add(miter(arriving, leaving));
    } else {
      add(arriving);
      add(leaving);
    }
  }
  if (closed) ribs.push_back(ribs.front());
  return ribs;
}

}  // namespace troupe
