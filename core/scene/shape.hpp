// The geometry of a shape record, in its own coordinates.
#pragma once

#include "core/base/color.hpp"
#include "core/scene/polygon.hpp"

namespace troupe {

struct ShapeStyle {
  enum class Form { rectangle, ellipse, polygon, line };
  Form form = Form::rectangle;
  /// For a rectangle or an ellipse.
  Box box;
  double corner_radius = 0;
  /// For a polygon or a line.
  std::vector<Vec2> points;
  Color fill;
  Color stroke;
  double stroke_width = 0;

  friend bool operator==(const ShapeStyle&, const ShapeStyle&) = default;
};

class Shape {
 public:
  explicit Shape(ShapeStyle style);

  const ShapeStyle& style() const { return style_; }
  /// With the stroke, which is centred on the outline.
  const Box& bounds() const { return bounds_; }
  bool closed() const { return style_.form != ShapeStyle::Form::line; }
  bool fills() const { return fills_; }
  bool strokes() const { return strokes_; }

  /// Its corners, with curves fine enough to look smooth when one unit covers `magnification` pixels.
  std::vector<Vec2> outline(double magnification) const;
  /// For a polygon, `triangulate` of its outline. The other closed forms are convex.
  std::span<const std::uint32_t> triangles() const { return triangles_; }

 private:
  ShapeStyle style_;
  Box bounds_;
  bool fills_ = false;
  bool strokes_ = false;
  std::vector<std::uint32_t> triangles_;
};

}  // namespace troupe
