#include "core/render/paint_shape.hpp"

namespace troupe {
namespace {

/// Triangles of one colour.
class Mesh {
 public:
  Mesh(const Patch& white, Color color) : texel_{white.area.x + 0.5, white.area.y + 0.5}, color_(color) {}

  void add_corner(Vec2 at, double coverage) {
    Color color = color_;
    color.a = static_cast<std::uint8_t>(std::lround(color.a * coverage));
    corners_.push_back({at, texel_, color});
  }
  void add_triangle(std::size_t a, std::size_t b, std::size_t c) {
    for (const std::size_t index : {a, b, c}) indices_.push_back(static_cast<std::uint32_t>(index));
  }
  void add_quad(std::size_t a, std::size_t b, std::size_t c, std::size_t d) {
    add_triangle(a, b, c);
    add_triangle(a, c, d);
  }
  void add_box(const Box& box) {
    const std::size_t first = corners_.size();
    for (const Vec2 corner : box.corners()) add_corner(corner + tie_break, 1);
    add_quad(first, first + 1, first + 2, first + 3);
  }
  void draw(ListBuilder& list) const { list.add_triangles(corners_, indices_); }

 private:
  Vec2 texel_;
  Color color_;
  std::vector<Corner> corners_;
  std::vector<std::uint32_t> indices_;
};

/// With no `triangles`, the outline is convex.
void fill_with_soft_edge(Mesh& mesh, Polygon outline, std::span<const std::uint32_t> triangles) {
  const std::size_t count = outline.size();
  const double area = signed_area(outline);
  std::vector<Vec2> normals(count);
  double perimeter = 0;
  for (std::size_t i = 0; i < count; ++i) {
    normals[i] = unit_normal(outline[i], outline[(i + 1) % count]) * (area < 0 ? -1 : 1);
    perimeter += length(outline[(i + 1) % count] - outline[i]);
  }
  // A shape thinner than a pixel has no room for the inner half of its edge, and grows fainter instead.
  const double inset = std::min(0.5, std::abs(area) / std::max(perimeter, 1e-9));
  for (std::size_t i = 0; i < count; ++i) {
    const Vec2 outwards = miter(normals[(i + count - 1) % count], normals[i]);
    mesh.add_corner(outline[i] - outwards * inset, 2 * inset);
    mesh.add_corner(outline[i] + outwards * 0.5, 0);
    const std::size_t next = (i + 1) % count;
    mesh.add_quad(2 * i, 2 * i + 1, 2 * next + 1, 2 * next);
  }
  for (std::size_t i = 0; i + 2 < triangles.size(); i += 3) {
    mesh.add_triangle(std::size_t{2} * triangles[i], std::size_t{2} * triangles[i + 1],
                      std::size_t{2} * triangles[i + 2]);
  }
  for (std::size_t i = 2; triangles.empty() && i < count; ++i) mesh.add_triangle(0, 2 * i - 2, 2 * i);
}

/// Fills any polygon by the even-odd rule, one row of pixels at a time, so the picture's size bounds the triangles.
void fill_by_rows(Mesh& mesh, Polygon outline, ListBuilder& list) {
  const Box& view = list.view();
  struct Edge {
    Vec2 top;
    Vec2 bottom;
  };
  std::vector<Edge> waiting;
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const Vec2 a = outline[i];
    const Vec2 b = outline[(i + 1) % outline.size()];
    waiting.push_back(a.y < b.y ? Edge{a, b} : Edge{b, a});
  }
  std::ranges::sort(waiting, std::greater{}, [](const Edge& edge) { return edge.top.y; });
  std::vector<Edge> active;
  std::vector<double> crossings;
  const int first_row = static_cast<int>(std::clamp(waiting.back().top.y, 0.0, view.max.y));
  for (int row = first_row; row < view.max.y && !(waiting.empty() && active.empty()); ++row) {
    const double y = row + 0.5;
    for (; !waiting.empty() && waiting.back().top.y <= y; waiting.pop_back()) active.push_back(waiting.back());
    std::erase_if(active, [&](const Edge& edge) { return edge.bottom.y <= y; });
    list.charge(active.size());
    if (list.exhausted()) return;
    crossings.clear();
    for (const auto& [top, bottom] : active) {
      const double x = top.x + (bottom.x - top.x) * ((y - top.y) / (bottom.y - top.y));
      crossings.push_back(std::round(std::clamp(x, 0.0, view.max.x)));
    }
    std::ranges::sort(crossings);
    for (std::size_t i = 0; i + 1 < crossings.size(); i += 2) {
      if (crossings[i] < crossings[i + 1]) mesh.add_box({{crossings[i], y - 0.5}, {crossings[i + 1], y + 0.5}});
    }
  }
}

/// Upright rectangles keep hard edges, so that two side by side show no seam.
bool is_upright_box(const Shape& shape, const Transform& to_pixels) {
  const ShapeStyle& style = shape.style();
  const Vec2 size = to_pixels.around(style.box).size();
  return style.form == ShapeStyle::Form::rectangle && style.corner_radius == 0 && to_pixels.x.y == 0 &&
         to_pixels.y.x == 0 && size.x >= 1 && size.y >= 1;
}

void fill(Mesh& mesh, const Shape& shape, std::vector<Vec2> outline, const Transform& to_pixels, ListBuilder& list) {
  for (Vec2& corner : outline) corner = to_pixels.point(corner);
  if (shape.style().form == ShapeStyle::Form::polygon && shape.triangles().empty()) {
    fill_by_rows(mesh, outline, list);
  } else if (is_upright_box(shape, to_pixels)) {
    mesh.add_box(to_pixels.around(shape.style().box));
  } else if (outline.size() >= 3) {
    fill_with_soft_edge(mesh, outline, shape.triangles());
  }
}

void stroke(Mesh& mesh, std::span<const Rib> ribs, double width, const Transform& to_pixels) {
  for (std::size_t i = 0; i < ribs.size(); ++i) {
    const Vec2 left = to_pixels.point(ribs[i].left);
    const Vec2 right = to_pixels.point(ribs[i].right);
    // A rib at a mitre is longer than the stroke is wide.
    const double thickness = length(left - right) * width / length(ribs[i].left - ribs[i].right);
    const Vec2 center = (left + right) / 2;
    const Vec2 pixel = thickness > 0 ? (left - right) / thickness : Vec2{};
    const double solid = std::max(thickness - 1, 0.0) / 2;
    const double coverage = thickness < 1 ? thickness : 1;
    mesh.add_corner(center + pixel * (solid + 1), 0);
    mesh.add_corner(center + pixel * solid, coverage);
    mesh.add_corner(center - pixel * solid, coverage);
    mesh.add_corner(center - pixel * (solid + 1), 0);
    for (std::size_t at = 4 * i; i > 0 && at < 4 * i + 3; ++at) mesh.add_quad(at - 4, at, at + 1, at - 3);
  }
}

}  // namespace

void paint_shape(ListBuilder& list, const Patch& white, const Shape& shape, const Transform& to_pixels, Color tint) {
  const ShapeStyle& style = shape.style();
  const std::vector<Vec2> outline = shape.outline(std::max(length(to_pixels.x), length(to_pixels.y)));
  list.use_flat(white);
  if (shape.fills()) {
    Mesh mesh(white, multiplied(style.fill, tint));
    fill(mesh, shape, outline, to_pixels, list);
    mesh.draw(list);
  }
  if (shape.strokes()) {
    Mesh mesh(white, multiplied(style.stroke, tint));
    stroke(mesh, stroke_ribs(outline, style.stroke_width, shape.closed()), style.stroke_width, to_pixels);
    mesh.draw(list);
  }
}

}  // namespace troupe
