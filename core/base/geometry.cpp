#include "core/base/geometry.hpp"

#include <numbers>

namespace troupe {
namespace {
constexpr double radians_per_degree = std::numbers::pi / 180;
}  // namespace

double angle_of(Vec2 v) { return std::atan2(v.y, v.x) / radians_per_degree; }

Transform Transform::of(const Pose& pose) {
  Vec2 axis{1, 0};
  if (pose.rotation != 0) {
    axis = {std::cos(pose.rotation * radians_per_degree), std::sin(pose.rotation * radians_per_degree)};
    // Quarter turns are exact, so that turned pixel art stays on the pixel grid.
    if (std::fmod(pose.rotation, 90) == 0) axis = {std::round(axis.x), std::round(axis.y)};
  }
  return {axis * pose.scale.x, Vec2{-axis.y, axis.x} * pose.scale.y, pose.position};
}

std::optional<Transform> Transform::inverse() const {
  const double area = cross(x, y);
  if (!std::isnormal(area)) return std::nullopt;
  Transform back{Vec2{y.y, -x.y} / area, Vec2{-y.x, x.x} / area, {}};
  back.origin = -back.vector(origin);
  return back;
}

Pose Transform::pose(const Pose& like) const {
  const double width = std::copysign(length(x), like.scale.x);
  if (width == 0) return {origin, like.rotation, {0, std::copysign(length(y), like.scale.y)}};
  const Vec2 axis = x / width;
  const double rotation = like.rotation + std::remainder(angle_of(axis) - like.rotation, 360);
  return {origin, rotation, {width, cross(axis, y)}};
}

double tidy(double value) { return std::round(value * 1e6) / 1e6 + 0.0; }

}  // namespace troupe
