#include "core/scene/shape.hpp"

#include <numbers>

namespace troupe {
namespace {

/// Drops points that only repeat their neighbour, but for the noise of arithmetic: an edge needs a direction.
std::vector<Vec2> without_repeats(std::vector<Vec2> points, bool closed) {
  const auto same = [](Vec2 a, Vec2 b) { return dot(a - b, a - b) < 1e-14; };
  points.erase(std::ranges::unique(points, same).begin(), points.end());
  if (closed && points.size() > 1 && same(points.front(), points.back())) points.pop_back();
  return points;
}

/// A box whose corners are quarters of an ellipse, each straying at most a tenth of a pixel from the true curve.
std::vector<Vec2> rounded(const Box& box, Vec2 radii, double radius_in_pixels) {
  const int steps = static_cast<int>(std::min(256.0, 2 + 1.8 * std::sqrt(radius_in_pixels)));
  const auto centers = Box{box.min + radii, box.max - radii}.corners();
  std::vector<Vec2> points;
  for (int corner = 0; corner < 4; ++corner) {
    for (int step = 0; step <= steps; ++step) {
      const double angle = std::numbers::pi / 2 * (2 + corner + static_cast<double>(step) / steps);
      points.push_back(centers[corner] + radii * Vec2{std::cos(angle), std::sin(angle)});
    }
  }
  return points;
}

}  // namespace

Shape::Shape(ShapeStyle style) : style_(std::move(style)) {
  const std::vector<Vec2> corners = outline(1);
  const bool pointed = style_.form == ShapeStyle::Form::polygon || style_.form == ShapeStyle::Form::line;
  strokes_ = style_.stroke_width > 0 && style_.stroke.a > 0 && corners.size() >= 2;
  if (pointed) {
    for (const Vec2 corner : corners) bounds_.add(corner);
  } else {
    bounds_ = style_.box;
  }
  fills_ = closed() && style_.fill.a > 0 && corners.size() >= 3 && bounds_.size().x > 0 && bounds_.size().y > 0;
  if (fills_ && pointed) triangles_ = triangulate(corners);
  if (!strokes_) return;
  if (!pointed) {
    bounds_ = bounds_.grown(style_.stroke_width / 2);
    return;
  }
  for (const Rib& rib : stroke_ribs(corners, style_.stroke_width, closed())) {
    bounds_.add(rib.left);
    bounds_.add(rib.right);
  }
}

std::vector<Vec2> Shape::outline(double magnification) const {
  using enum ShapeStyle::Form;
  if (style_.form == polygon || style_.form == line) return without_repeats(style_.points, closed());
  Vec2 radii = style_.box.size() / 2;
  if (style_.form == rectangle) radii.x = radii.y = std::min({style_.corner_radius, radii.x, radii.y});
  if (radii.x <= 0 || radii.y <= 0) return without_repeats({std::from_range, style_.box.corners()}, true);
  const double reach = std::max(radii.x, radii.y) + style_.stroke_width / 2;
  return without_repeats(rounded(style_.box, radii, reach * magnification), true);
}

}  // namespace troupe
