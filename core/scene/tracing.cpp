#include "core/scene/tracing.hpp"

#include "core/scene/polygon.hpp"

namespace troupe {
namespace {

using Ring = std::vector<Vec2>;

/// The solid pixels in the part of an area that the image has.
class Mask {
 public:
  Mask(const Image& image, const Box& area, int threshold) : image_(image), threshold_(threshold) {
    if (area.empty()) return;
    const auto within = [](double value, int side) { return static_cast<int>(std::clamp<double>(value, 0, side)); };
    left = within(area.min.x, image.width);
    top = within(area.min.y, image.height);
    right = within(std::ceil(area.max.x), image.width);
    bottom = within(std::ceil(area.max.y), image.height);
  }

  bool solid(int x, int y) const {
    return x >= left && x < right && y >= top && y < bottom && image_.at(x, y).a >= threshold_;
  }
  std::size_t size() const { return index(left, bottom); }
  std::size_t index(int x, int y) const {
    return static_cast<std::size_t>(y - top) * static_cast<std::size_t>(right - left) +
           static_cast<std::size_t>(x - left);
  }

  int left = 0;
  int top = 0;
  int right = 0;
  int bottom = 0;

 private:
  const Image& image_;
  int threshold_;
};

/// Walks up the left side of a pixel and on around, with the solid side on its right. Pixels that meet at a corner are
/// joined. `passed` marks the pixels whose left side it walked.
Ring follow_edge(const Mask& mask, int first_x, int first_y, std::vector<bool>& passed) {
  Ring ring;
  int x = first_x;
  int y = first_y + 1;
  int dx = 0;
  int dy = -1;
  const auto ahead = [&](int side_x, int side_y) {
    return mask.solid(x + (dx + side_x < 0 ? -1 : 0), y + (dy + side_y < 0 ? -1 : 0));
  };
  do {
    if (dy < 0) passed[mask.index(x, y - 1)] = true;
    x += dx;
    y += dy;
    const int turn = ahead(dy, -dx) ? -1 : ahead(-dy, dx) ? 0 : 1;
    if (turn == 0) continue;
    ring.push_back({static_cast<double>(x), static_cast<double>(y)});
    dy = turn * std::exchange(dx, -turn * dy);
  } while (x != first_x || y != first_y + 1 || dy >= 0);
  return ring;
}

/// Clockwise, from points sorted by y and then x.
Ring hull_of(const Ring& sorted) {
  Ring hull;
  const auto add_side = [&](const auto& points) {
    const std::size_t base = hull.size();
    for (const Vec2 point : points) {
      while (hull.size() >= base + 2 && cross(hull.back() - hull[hull.size() - 2], point - hull.back()) <= 0) {
        hull.pop_back();
      }
      hull.push_back(point);
    }
    hull.pop_back();
  };
  add_side(sorted);
  add_side(sorted | std::views::reverse);
  return hull;
}

Ring convex_hull(const Mask& mask) {
  Ring ends;
  for (int y = mask.top; y < mask.bottom; ++y) {
    int first = mask.left;
    int last = mask.right;
    while (first < last && !mask.solid(first, y)) ++first;
    while (first < last && !mask.solid(last - 1, y)) --last;
    if (first == last) continue;
    const Box row{{1.0 * first, 1.0 * y}, {1.0 * last, y + 1.0}};
    ends.append_range(row.corners());
  }
  std::ranges::sort(ends, {}, [](Vec2 point) { return std::pair(point.y, point.x); });
  return hull_of(ends);
}

double distance_to_segment(Vec2 point, Vec2 from, Vec2 to) {
  const Vec2 along = to - from;
  const double share = along == Vec2{} ? 0 : std::clamp(dot(point - from, along) / dot(along, along), 0.0, 1.0);
  return length(point - from - along * share);
}

/// Starts from one corner, and keeps adding the one that lies farthest from the outline so far.
Ring simplified(const Ring& ring, const Tracing& tracing) {
  struct Side {
    std::size_t from;
    std::size_t to;
    std::size_t farthest = 0;
    double distance = 0;
  };
  const auto measured = [&](std::size_t from, std::size_t to) {
    Side side{from, to};
    for (std::size_t i = from + 1; i < to; ++i) {
      const double distance = distance_to_segment(ring[i], ring[from], ring[to % ring.size()]);
      if (distance > side.distance) side = {from, to, i, distance};
    }
    return side;
  };
  std::vector<Side> sides{measured(0, ring.size())};
  while (sides.size() < std::max<std::size_t>(4, tracing.most_corners)) {
    const auto worst = std::ranges::max_element(sides, {}, &Side::distance);
    if (worst->distance <= (sides.size() < 4 ? 0 : std::max(0.0, tracing.tolerance))) break;
    const Side split = *worst;
    *worst = measured(split.farthest, split.to);
    sides.insert(worst, measured(split.from, split.farthest));
  }
  Ring corners;
  for (const Side& side : sides) corners.push_back(ring[side.from]);
  return corners;
}

bool meet(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
  const bool crossing = cross(b - a, c - a) * cross(b - a, d - a) < 0 && cross(d - c, a - c) * cross(d - c, b - c) < 0;
  return crossing || std::min({distance_to_segment(a, c, d), distance_to_segment(b, c, d), distance_to_segment(c, a, b),
                               distance_to_segment(d, a, b)}) < 1e-9;
}

bool is_simple(const Ring& ring) {
  const std::size_t count = ring.size();
  for (std::size_t i = 0; i < count; ++i) {
    for (std::size_t j = i + 2; j < count - (i == 0 ? 1 : 0); ++j) {
      if (meet(ring[i], ring[i + 1], ring[j], ring[(j + 1) % count])) return false;
    }
  }
  return signed_area(ring) > 0;
}

}  // namespace

bool is_clear(const Image& image, const Box& area) {
  const Mask mask(image, area, 1);
  for (int y = mask.top; y < mask.bottom; ++y) {
    for (int x = mask.left; x < mask.right; ++x) {
      if (mask.solid(x, y)) return false;
    }
  }
  return true;
}

std::vector<Vec2> trace_outline(const Image& image, const Box& area, const Tracing& tracing) {
  const Mask mask(image, area, std::max(1, tracing.threshold));
  std::vector<bool> passed(mask.size());
  Ring largest;
  double largest_area = 0;
  double all_areas = 0;
  for (int y = mask.top; y < mask.bottom; ++y) {
    for (int x = mask.left; x < mask.right; ++x) {
      if (!mask.solid(x, y) || mask.solid(x - 1, y) || passed[mask.index(x, y)]) continue;
      Ring ring = follow_edge(mask, x, y, passed);
      const double enclosed = signed_area(ring);  // Below zero for a hole.
      all_areas += std::max(0.0, enclosed);
      if (enclosed <= largest_area) continue;
      largest_area = enclosed;
      largest = std::move(ring);
    }
  }
  if (largest.empty()) return {};
  Ring outline = simplified(largest, tracing);
  if (largest_area < 0.9 * all_areas || !is_simple(outline)) outline = simplified(convex_hull(mask), tracing);
  for (Vec2& corner : outline) corner = corner - area.min;
  return outline;
}

}  // namespace troupe
