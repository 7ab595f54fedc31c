#include "core/art/vectors/outline.hpp"

#include <plutovg/plutovg.h>

#include <numbers>

#include "core/base/text.hpp"

namespace troupe::art {
namespace {

/// How long a handle makes a quarter of a circle, in radii.
constexpr double kappa = 0.5522847498;
constexpr double picking_tolerance = 0.05;

Vec2 between(Vec2 from, Vec2 to, double share) { return from + (to - from) * share; }

int steps_for(const Curve& curve, double tolerance) {
  if (curve.straight()) return 1;
  const auto& [a, b, c, d] = curve.points;
  const double bend = std::max(length(a - b * 2 + c), length(b - c * 2 + d));
  return static_cast<int>(std::min(std::ceil(std::sqrt(0.75 * bend / tolerance)), 128.0)) + (bend > 0 ? 0 : 1);
}

/// A last point that lies on the first only brings its handle.
void close(Contour& contour) {
  std::vector<Anchor>& anchors = contour.anchors;
  contour.closed = true;
  while (anchors.size() > 1 && length(anchors.back().at - anchors.front().at) < 1e-3) {
    anchors.front().in = anchors.back().in;
    anchors.pop_back();
    if (anchors.front().in != Vec2{}) break;
  }
}

}  // namespace

Vec2 Curve::at(double share) const { return split(share).first.points[3]; }

std::pair<Curve, Curve> Curve::split(double share) const {
  const auto& [a, b, c, d] = points;
  if (straight()) {
    const Vec2 cut = between(a, d, share);
    return {{a, a, cut, cut}, {cut, cut, d, d}};
  }
  const Vec2 first = between(a, b, share);
  const Vec2 middle = between(b, c, share);
  const Vec2 last = between(c, d, share);
  const Vec2 before = between(first, middle, share);
  const Vec2 after = between(middle, last, share);
  const Vec2 cut = between(before, after, share);
  return {{a, first, before, cut}, {cut, after, last, d}};
}

Curve Contour::curve(std::size_t index) const {
  const Anchor& from = anchors[index];
  const Anchor& to = anchors[(index + 1) % anchors.size()];
  return {from.at, from.at + from.out, to.at + to.in, to.at};
}

std::vector<Vec2> Contour::flattened(double tolerance) const {
  std::vector<Vec2> corners;
  for (std::size_t index = 0; index < curve_count(); ++index) {
    const Curve one = curve(index);
    const int steps = steps_for(one, tolerance);
    for (int step = 0; step < steps; ++step) corners.push_back(one.at(static_cast<double>(step) / steps));
  }
  if (!anchors.empty() && (!closed || corners.empty())) corners.push_back(anchors.back().at);
  return corners;
}

Outline rectangle_outline(Vec2 size, Vec2 radii) {
  radii = {std::min(radii.x, size.x / 2), std::min(radii.y, size.y / 2)};
  const auto corners = Box{-size / 2, size / 2}.corners();
  constexpr std::array<Vec2, 4> ways{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
  Contour contour;
  for (std::size_t index = 0; index < corners.size(); ++index) {
    if (radii.x <= 0 || radii.y <= 0) {
      contour.anchors.push_back({corners[index]});
      continue;
    }
    const Vec2 coming = ways[(index + 3) % 4] * radii;
    const Vec2 going = ways[index] * radii;
    contour.anchors.push_back({corners[index] - coming, {}, coming * kappa});
    contour.anchors.push_back({corners[index] + going, -going * kappa, {}});
  }
  return {contour};
}

Outline ellipse_outline(Vec2 size) {
  Contour contour;
  for (const Vec2 way : {Vec2{0, -1}, Vec2{1, 0}, Vec2{0, 1}, Vec2{-1, 0}}) {
    const Vec2 handle = Vec2{-way.y, way.x} * size * (kappa / 2);
    contour.anchors.push_back({way * size / 2, -handle, handle});
  }
  return {contour};
}

Outline polygon_outline(Vec2 size, int sides, double star) {
  const double half_step = std::numbers::pi / sides;
  Contour contour;
  for (int step = 0; step < 2 * sides; step += star > 0 ? 1 : 2) {
    const double reach = step % 2 == 0 ? 1 : std::cos(half_step) * (1 - star);
    contour.anchors.push_back({Vec2{std::sin(step * half_step), -std::cos(step * half_step)} * size * (reach / 2)});
  }
  return {contour};
}

Outline transformed(Outline outline, const Transform& transform) {
  for (Contour& contour : outline) {
    for (Anchor& anchor : contour.anchors) {
      anchor.at = transform.point(anchor.at);
      anchor.in = transform.vector(anchor.in);
      anchor.out = transform.vector(anchor.out);
    }
  }
  return outline;
}

Box bounds_of(const Outline& outline) {
  Box box;
  for (const Contour& contour : outline) {
    for (const Vec2 corner : contour.flattened(picking_tolerance)) box.add(corner);
  }
  return box;
}

std::size_t point_count(const Outline& outline) {
  std::size_t count = 0;
  for (const Contour& contour : outline) count += contour.anchors.size();
  return count;
}

bool encloses(const Outline& outline, Vec2 point, bool even_odd) {
  int winding = 0;
  for (const Contour& contour : outline) {
    const std::vector<Vec2> corners = contour.flattened(picking_tolerance);
    for (std::size_t index = 0; index < corners.size(); ++index) {
      const Vec2 from = corners[index];
      const Vec2 to = corners[(index + 1) % corners.size()];
      const bool down = from.y <= point.y;
      if (down != (to.y <= point.y) && down == (cross(to - from, point - from) > 0)) winding += down ? 1 : -1;
    }
  }
  return even_odd ? winding % 2 != 0 : winding != 0;
}

Spot nearest_spot(const Outline& outline, Vec2 point) {
  Spot best;
  for (std::size_t contour = 0; contour < outline.size(); ++contour) {
    for (std::size_t index = 0; index < outline[contour].curve_count(); ++index) {
      const Curve curve = outline[contour].curve(index);
      const int steps = steps_for(curve, picking_tolerance);
      Vec2 from = curve.points[0];
      for (int step = 0; step < steps; ++step) {
        const Vec2 to = curve.at((step + 1.0) / steps);
        const double along =
            from == to ? 0 : std::clamp(dot(point - from, to - from) / dot(to - from, to - from), 0.0, 1.0);
        const double distance = length(between(from, to, along) - point);
        if (distance < best.distance) best = {contour, index, (step + along) / steps, distance};
        from = to;
      }
    }
  }
  return best;
}

Result<Outline> read_outline(std::string_view text) {
  constexpr std::size_t longest_text = 64 * most_points;
  if (text.size() > longest_text) return fail("The path is longer than the limit of {} bytes.", longest_text);
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(" \t\r\n")));
  const std::unique_ptr<plutovg_path_t, void (*)(plutovg_path_t*)> path(plutovg_path_create(), plutovg_path_destroy);
  const auto refuse = [&] { return fail(R"({} is not SVG path data, such as "M0 0 L10 0 L5 8 Z".)", in_quotes(text)); };
  if (text.empty()) return Outline();
  if (!plutovg_path_parse(path.get(), text.data(), static_cast<int>(text.size()))) return refuse();
  Outline outline;
  plutovg_path_iterator_t next;
  for (plutovg_path_iterator_init(&next, path.get()); plutovg_path_iterator_has_next(&next);) {
    std::array<plutovg_point_t, 3> given{};
    const plutovg_path_command_t command = plutovg_path_iterator_next(&next, given.data());
    std::array<Vec2, 3> points;
    std::ranges::transform(given, points.begin(), [](plutovg_point_t one) { return Vec2{one.x, one.y}; });
    if (!std::ranges::all_of(points, [](Vec2 one) { return length(one) < 1e9; })) return refuse();
    if (command == PLUTOVG_PATH_COMMAND_MOVE_TO || outline.empty()) {
      outline.push_back({{{points[0]}}, false});
    } else if (command == PLUTOVG_PATH_COMMAND_CLOSE) {
      close(outline.back());
    } else {
      // After a Z, a line goes on from where that contour began.
      if (outline.back().closed) outline.push_back({{{outline.back().anchors.front().at}}, false});
      std::vector<Anchor>& anchors = outline.back().anchors;
      const bool curved = command == PLUTOVG_PATH_COMMAND_CUBIC_TO;
      if (curved) anchors.back().out = points[0] - anchors.back().at;
      anchors.push_back(curved ? Anchor{points[2], points[1] - points[2]} : Anchor{points[0]});
    }
  }
  std::erase_if(outline, [](const Contour& contour) { return contour.anchors.size() < 2; });
  return outline;
}

std::string outline_text(const Outline& outline) {
  const auto pair = [](Vec2 point) { return fmt::format("{} {}", rounded(point.x), rounded(point.y)); };
  std::string text;
  for (const Contour& contour : outline) {
    if (contour.anchors.empty()) continue;
    text += (text.empty() ? "M" : " M") + pair(contour.anchors.front().at);
    for (std::size_t index = 0; index < contour.curve_count(); ++index) {
      const Curve curve = contour.curve(index);
      if (!curve.straight()) {
        text += fmt::format(" C{} {} {}", pair(curve.points[1]), pair(curve.points[2]), pair(curve.points[3]));
      } else if (index + 1 < contour.anchors.size()) {
        text += " L" + pair(curve.points[3]);
      }
    }
    if (contour.closed) text += " Z";
  }
  return text;
}

}  // namespace troupe::art
