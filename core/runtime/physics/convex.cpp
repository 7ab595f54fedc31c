#include "core/runtime/physics/convex.hpp"

#include <numbers>

#include "core/scene/polygon.hpp"

namespace troupe::physics {
namespace {

constexpr double endless = std::numeric_limits<double>::infinity();
/// Below this a length is the noise of arithmetic.
constexpr double noise = 1e-7;

/// The shifts of one shape at which it overlaps another. Every question about the two is one about this and the origin.
struct Hull {
  std::array<Vec2, 2 * Convex::most_corners> corners{};
  /// Of the side from each corner to the next.
  std::array<Vec2, 2 * Convex::most_corners> normals{};
  std::size_t count = 0;
  double radius = 0;

  std::size_t sides() const { return count > 1 ? count : 0; }
  Vec2 after(std::size_t index) const { return corners[(index + 1) % count]; }
};

/// Goes round a shape, scaled by `sign`, from its topmost corner.
class Rim {
 public:
  Rim(const Convex& shape, double sign) : shape_(shape), sign_(sign) {
    const auto top = std::ranges::min_element(shape.points(), {},
                                              [&](Vec2 point) { return std::pair(point.y * sign, point.x * sign); });
    start_ = static_cast<std::size_t>(top - shape.points().begin());
  }
  bool done() const { return shape_.count == 1 || taken_ == shape_.count; }
  Vec2 corner() const { return at(taken_); }
  Vec2 side() const { return at(taken_ + 1) - at(taken_); }
  void advance() { ++taken_; }

 private:
  Vec2 at(std::size_t steps) const { return shape_.corners[(start_ + steps) % shape_.count] * sign_; }

  const Convex& shape_;
  double sign_;
  std::size_t start_ = 0;
  std::size_t taken_ = 0;
};

Hull hull_of(const Convex& first, const Convex& second) {
  Hull hull{.radius = first.radius + second.radius};
  Rim a(first, -1);
  Rim b(second, 1);
  do {
    hull.corners[hull.count] = a.corner() + b.corner();
    const double turn = a.done() ? -1 : b.done() ? 1 : cross(a.side(), b.side());
    const bool a_goes = !a.done() && !(turn < 0);
    const bool b_goes = !b.done() && !(turn > 0);
    if (a_goes || b_goes) hull.normals[hull.count] = unit_normal({}, a_goes ? a.side() : b.side());
    if (a_goes) a.advance();
    if (b_goes) b.advance();
    ++hull.count;
  } while (!a.done() || !b.done());
  return hull;
}

Gap gap_of(const Hull& hull) {
  Gap face{-endless, {0, -1}};
  Vec2 nearest = hull.corners[0];
  for (std::size_t i = 0; i < hull.sides(); ++i) {
    if (const double height = -dot(hull.corners[i], hull.normals[i]); height > face.distance) {
      face = {height, hull.normals[i]};
    }
    const Vec2 side = hull.after(i) - hull.corners[i];
    if (dot(side, side) == 0) continue;
    const Vec2 point = hull.corners[i] + side * std::clamp(-dot(hull.corners[i], side) / dot(side, side), 0.0, 1.0);
    if (dot(point, point) < dot(nearest, nearest)) nearest = point;
  }
  const double distance = std::sqrt(dot(nearest, nearest));
  if (hull.sides() > 0 && (face.distance < -noise || distance < face.distance + noise)) {
    return {face.distance - hull.radius, face.normal};
  }
  return {distance - hull.radius, distance > noise ? -nearest / distance : face.normal};
}

/// Where an endless line from the origin enters the hull as rounded by `radius`.
std::optional<Impact> enter_rounded(const Hull& hull, double radius, Vec2 motion) {
  std::optional<Impact> first;
  const auto offer = [&](double share, Vec2 normal) {
    if (!first || share < first->share) first = {std::max(share, 0.0), normal};
  };
  for (std::size_t i = 0; i < hull.sides(); ++i) {
    const double closing = -dot(motion, hull.normals[i]);
    const double height = -dot(hull.corners[i], hull.normals[i]) - radius;
    if (closing <= 0 || height < -noise) continue;
    const Vec2 along = perpendicular(hull.normals[i]);
    const Vec2 point = motion * (height / closing);
    if (dot(point - hull.corners[i], along) >= -noise && dot(point - hull.after(i), along) <= noise) {
      offer(height / closing, hull.normals[i]);
    }
  }
  const double reach = length(motion);
  for (std::size_t i = 0; i < hull.count && radius > 0; ++i) {
    const double ahead = dot(hull.corners[i], motion) / reach;
    const double aside = cross(hull.corners[i], motion) / reach;
    if (ahead <= 0 || std::abs(aside) >= radius) continue;
    const double share = (ahead - std::sqrt(radius * radius - aside * aside)) / reach;
    if (!first || share < first->share - noise / reach) offer(share, unit(motion * share - hull.corners[i]));
  }
  return first;
}

/// The same for a hull with sharp corners, which the line must enter by more than a graze.
std::optional<Impact> enter_sharp(const Hull& hull, Vec2 motion) {
  double enters = -endless;
  double leaves = endless;
  std::optional<Impact> impact;
  for (std::size_t i = 0; i < hull.sides(); ++i) {
    const double closing = -dot(motion, hull.normals[i]);
    const double height = -dot(hull.corners[i], hull.normals[i]) - hull.radius;
    if (closing == 0) {
      if (height + graze >= 0) return std::nullopt;
    } else if (closing < 0) {
      leaves = std::min(leaves, (height + graze) / closing);
    } else if ((height + graze) / closing > enters) {
      enters = (height + graze) / closing;
      impact = {std::max(height / closing, 0.0), hull.normals[i]};
    }
  }
  return enters < leaves && leaves > 0 ? impact : std::nullopt;
}

/// The stretch along `along` of the corners that lie furthest in `direction`.
std::pair<double, double> leading_stretch(const Convex& shape, Vec2 direction, Vec2 along) {
  const double furthest = shape.extent(direction).second - shape.radius;
  std::pair stretch{endless, -endless};
  for (const Vec2 point : shape.points()) {
    if (dot(point, direction) < furthest - 0.1) continue;
    stretch = {std::min(stretch.first, dot(point, along)), std::max(stretch.second, dot(point, along))};
  }
  return stretch;
}

}  // namespace

Convex Convex::of(std::span<const Vec2> points, double radius) {
  Convex shape{.count = points.size(), .radius = radius};
  std::ranges::copy(points, shape.corners.begin());
  return shape;
}

Convex Convex::placed(const Transform& rigid) const {
  Convex shape = *this;
  for (std::size_t i = 0; i < count; ++i) shape.corners[i] = rigid.point(corners[i]);
  return shape;
}

Box Convex::bounds() const {
  Box box;
  for (const Vec2 point : points()) box.add(point);
  return box.grown(radius);
}

std::pair<double, double> Convex::extent(Vec2 direction) const {
  const auto [least, most] =
      std::ranges::minmax(points() | std::views::transform([&](Vec2 point) { return dot(point, direction); }));
  return {least - radius, most + radius};
}

Gap gap_between(const Convex& first, const Convex& second) { return gap_of(hull_of(first, second)); }

std::optional<Impact> sweep(const Convex& moving, Vec2 motion, const Convex& still) {
  const double reach = length(motion);
  if (reach == 0) return std::nullopt;
  const Hull hull = hull_of(moving, still);
  const Gap gap = gap_of(hull);
  if (gap.distance > reach) return std::nullopt;
  const bool closes = dot(motion, gap.normal) < -noise * reach;
  if (gap.distance < -graze) return closes ? std::optional(Impact{0, gap.normal, true}) : std::nullopt;

  std::optional<Impact> impact;
  if (hull.radius <= graze) {
    impact = enter_sharp(hull, motion);
  } else if (closes && enter_rounded(hull, hull.radius - graze, motion)) {
    impact = gap.distance < noise ? Impact{0, gap.normal} : enter_rounded(hull, hull.radius, motion);
  }
  return impact && impact->share <= 1 ? impact : std::nullopt;
}

std::optional<Impact> trace(Vec2 from, Vec2 motion, const Convex& shape) {
  const Hull hull = hull_of(Convex::of(std::array{from}), shape);
  if (motion == Vec2{} || gap_of(hull).distance < -noise) return std::nullopt;
  const auto impact = enter_rounded(hull, hull.radius, motion);
  return impact && impact->share <= 1 ? impact : std::nullopt;
}

Vec2 meeting_point(const Convex& first, const Convex& second, Vec2 normal) {
  const Vec2 along = perpendicular(normal);
  const auto a = leading_stretch(first, -normal, along);
  const auto b = leading_stretch(second, normal, along);
  return along * ((std::max(a.first, b.first) + std::min(a.second, b.second)) / 2) +
         normal * second.extent(normal).second;
}

Bulk bulk_of(const Convex& shape) {
  const Vec2 first = shape.corners[0];
  if (shape.count <= 2) {
    const Vec2 last = shape.corners[shape.count - 1];
    const double r = shape.radius;
    const double span = length(last - first);
    const double caps = std::numbers::pi * r * r;
    const double middle = 2 * r * span;
    const double cap_center = 4 * r / (3 * std::numbers::pi);
    return {caps + middle, (first + last) / 2,
            caps * (r * r / 2 + span * span / 4 + span * cap_center) + middle * (4 * r * r + span * span) / 12};
  }
  Bulk bulk;
  for (std::size_t i = 1; i + 1 < shape.count; ++i) {
    const Vec2 a = shape.corners[i] - first;
    const Vec2 b = shape.corners[i + 1] - first;
    const double area = cross(a, b) / 2;
    bulk.area += area;
    bulk.center = bulk.center + (a + b) * (area / 3);
    bulk.inertia += area * (dot(a, a) + dot(a, b) + dot(b, b)) / 6;
  }
  if (bulk.area <= 0) return {.center = first};
  const Vec2 center = bulk.center / bulk.area;
  return {bulk.area, first + center, bulk.inertia - bulk.area * dot(center, center)};
}

}  // namespace troupe::physics
