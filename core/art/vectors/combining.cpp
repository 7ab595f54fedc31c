#include "core/art/vectors/combining.hpp"

#include <boost/polygon/polygon.hpp>

namespace troupe::art {
namespace {

namespace polygon = boost::polygon;
using Point = polygon::point_data<int>;
using Region = polygon::polygon_set_data<int>;
using Ring = std::vector<Point>;

/// Boost.Polygon works in whole numbers, which is what lets it take outlines that cross themselves.
constexpr double steps_a_pixel = 1024;
constexpr double farthest = 2e5;
constexpr double tolerance = 0.01;

Ring ring_of(const Contour& contour) {
  const auto whole = [](double value) {
    return static_cast<int>(
        std::lround((std::abs(value) < farthest ? value : std::copysign(farthest, value)) * steps_a_pixel));
  };
  Ring ring;
  for (const Vec2 corner : contour.flattened(tolerance)) {
    const Point point(whole(corner.x), whole(corner.y));
    if (ring.empty() || ring.back() != point) ring.push_back(point);
  }
  if (ring.size() > 1 && ring.front() == ring.back()) ring.pop_back();
  return ring;
}

/// The work grows with the sides and with the pairs of them that may cross.
bool charge(const std::vector<std::vector<Ring>>& operands, std::int64_t& budget) {
  std::vector<Box> sides;
  for (const Ring& ring : operands | std::views::join) {
    for (std::size_t index = 0; index < ring.size(); ++index) {
      Box& box = sides.emplace_back();
      for (const Point& end : {ring[index], ring[(index + 1) % ring.size()]})
        box.add(Vec2{1.0 * end.x(), 1.0 * end.y()});
    }
  }
  budget -= std::ssize(sides) * (4 + std::ssize(operands) / 4);
  std::ranges::sort(sides, {}, [](const Box& box) { return box.min.x; });
  for (auto side = sides.begin(); side != sides.end() && budget >= 0; ++side) {
    auto other = side + 1;
    for (; other != sides.end() && other->min.x <= side->max.x; ++other) budget -= side->overlaps(*other) ? 2 : 0;
    budget -= (other - side) / 64;
  }
  return budget >= 0;
}

/// Where the rings wind around a point at all, one way or the other.
Region wound(std::span<const Ring> rings) {
  using polygon::operators::operator|=;
  std::array<Region, 2> ways;
  for (const Ring& ring : rings) {
    if (ring.size() < 3) continue;
    ways[0].insert_vertex_sequence(ring.begin(), ring.end(), polygon::CLOCKWISE, false);
    ways[1].insert_vertex_sequence(ring.begin(), ring.end(), polygon::COUNTERCLOCKWISE, false);
  }
  for (const Region& way : ways) way.clean();
  return ways[0] |= ways[1];
}

void apply(Region& sum, const Region& next, Combination how) {
  using namespace polygon::operators;
  if (how == Combination::unite) sum |= next;
  if (how == Combination::subtract) sum -= next;
  if (how == Combination::intersect) sum &= next;
  if (how == Combination::exclude) sum ^= next;
}

void add_contour(Outline& outline, auto begin, auto end, bool hole) {
  std::vector<Anchor> anchors;
  for (auto point = begin; point != end; ++point)
    anchors.push_back({Vec2{1.0 * point->x(), 1.0 * point->y()} / steps_a_pixel});
  if (anchors.size() > 1 && anchors.front().at == anchors.back().at) anchors.pop_back();
  double area = 0;
  for (std::size_t index = 0; index < anchors.size(); ++index)
    area += cross(anchors[index].at, anchors[(index + 1) % anchors.size()].at);
  if ((area < 0) != hole) std::ranges::reverse(anchors);
  if (anchors.size() > 2) outline.push_back({std::move(anchors)});
}

}  // namespace

Result<Outline> combined(std::span<const Operand> operands, Combination how, std::int64_t& budget) {
  std::vector<std::vector<Ring>> rings;
  for (const Operand& operand : operands | std::views::take_while([&](const Operand&) { return budget >= 0; }))
    rings.push_back(std::ranges::to<std::vector>(operand.outline | std::views::transform(ring_of)));
  if (!charge(rings, budget)) return fail("The shapes have too many points or crossings to be made into one.");
  Region sum;
  for (std::size_t index = 0; index < rings.size(); ++index) {
    Region own = operands[index].even_odd ? Region() : wound(rings[index]);
    for (const Ring& ring : rings[index] | std::views::take(operands[index].even_odd ? rings[index].size() : 0))
      apply(own, wound({&ring, 1}), Combination::exclude);
    apply(sum, own, index == 0 ? Combination::unite : how);
  }
  std::vector<polygon::polygon_with_holes_data<int>> islands;
  sum.get(islands);
  Outline outline;
  for (const auto& island : islands) {
    add_contour(outline, island.begin(), island.end(), false);
    for (auto hole = island.begin_holes(); hole != island.end_holes(); ++hole)
      add_contour(outline, hole->begin(), hole->end(), true);
  }
  return outline;
}

}  // namespace troupe::art
