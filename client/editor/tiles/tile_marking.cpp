#include "client/editor/tiles/tile_marking.hpp"

#include "core/scene/polygon.hpp"

namespace troupe::editor {
namespace {

Vec2 vector_at(const Json& shape, std::string_view key) { return as_vec2(member(shape, key)).value_or(Vec2{}); }
Transform placing(const Json& shape) {
  return Transform::of({vector_at(shape, "position"), number_at(shape, "rotation")});
}
bool is_polygon(const Json& shape) { return text_at(shape, "shape") == "polygon"; }
bool has_points(const Json& shape) { return is_polygon(shape) || text_at(shape, "shape") == "line"; }

Box box_of(Vec2 first, Vec2 second) {
  Box box;
  box.add(first);
  box.add(second);
  return box;
}

std::optional<std::size_t> nearest_within(const std::vector<Vec2>& points, Vec2 point, double reach) {
  const auto nearest = std::ranges::min_element(points, {}, [&](Vec2 each) { return length(each - point); });
  if (nearest == points.end() || length(*nearest - point) > reach) return std::nullopt;
  return static_cast<std::size_t>(nearest - points.begin());
}

/// Each spot's place in a block of three by three.
constexpr std::array<Vec2, 9> thirds{{{1, 0}, {2, 0}, {2, 1}, {2, 2}, {1, 2}, {0, 2}, {0, 1}, {0, 0}, {1, 1}}};

}  // namespace

std::vector<Vec2> shape_corners(const Json& shape) {
  std::vector<Vec2> corners;
  if (has_points(shape)) {
    for (const Json& point : array_at(shape, "points")) corners.push_back(as_vec2(&point).value_or(Vec2{}));
  } else if (text_at(shape, "shape") != "point") {
    corners.assign_range(Box{{}, vector_at(shape, "size")}.corners());
  }
  for (Vec2& corner : corners) corner = tidy(placing(shape).point(corner));
  return corners;
}

std::vector<Vec2> shape_middles(const Json& shape) {
  const std::vector<Vec2> corners = has_points(shape) ? shape_corners(shape) : std::vector<Vec2>();
  std::vector<Vec2> middles;
  for (std::size_t index = 0; index + (is_polygon(shape) ? 0 : 1) < corners.size(); ++index) {
    middles.push_back((corners[index] + corners[(index + 1) % corners.size()]) / 2);
  }
  return middles;
}

std::optional<ShapeGrip> grip_at(const JsonArray& shapes, std::optional<std::size_t> selected, Vec2 point,
                                 double reach) {
  if (selected && *selected < shapes.size()) {
    if (const auto corner = nearest_within(shape_corners(shapes[*selected]), point, reach)) {
      return ShapeGrip{*selected, ShapeGrip::Part::corner, *corner};
    }
    if (const auto side = nearest_within(shape_middles(shapes[*selected]), point, reach)) {
      return ShapeGrip{*selected, ShapeGrip::Part::side, *side};
    }
  }
  for (std::size_t index = shapes.size(); index-- > 0;) {
    const TileShape shape = TileShape::read(shapes[index]);
    if (shape.points.empty()) continue;
    const bool near = nearest_within(shape.points, point, reach) || distance_to_edge(shape.points, point) <= reach;
    if (near || (shape.closed && contains(shape.points, point))) return ShapeGrip{index};
  }
  return std::nullopt;
}

Json dragged_shape(const Json& shape, const ShapeGrip& grip, Vec2 from, Vec2 to) {
  JsonObject changed = shape.as_object();
  const Transform placed = placing(shape);
  const Vec2 local = tidy(placed.inverse().value_or(Transform{}).point(to));
  if (grip.part == ShapeGrip::Part::body) {
    changed["position"] = to_json(tidy(placed.origin + to - from));
  } else if (has_points(shape)) {
    JsonArray& points = changed["points"].as_array();
    if (grip.part == ShapeGrip::Part::side) points.insert(points.begin() + grip.index + 1, to_json(local));
    if (grip.part == ShapeGrip::Part::corner) points.at(grip.index) = to_json(local);
  } else {
    const Box box = box_of(Box{{}, vector_at(shape, "size")}.corners().at((grip.index + 2) % 4), local);
    changed["position"] = to_json(tidy(placed.point(box.min)));
    changed["size"] = to_json(tidy(box.size()));
  }
  return changed;
}

std::optional<Json> without_corner(const Json& shape, std::size_t index) {
  if (!has_points(shape) || array_at(shape, "points").size() <= (is_polygon(shape) ? 3U : 2U)) return std::nullopt;
  Json changed = shape;
  JsonArray& points = changed.at("points").as_array();
  points.erase(points.begin() + index);
  return changed;
}

Json boxed_shape(std::string_view form, Vec2 first, Vec2 second) {
  const Box box = box_of(first, second);
  return JsonObject{{"shape", form}, {"position", to_json(box.min)}, {"size", to_json(tidy(box.size()))}};
}

Json polygon_shape(std::span<const Vec2> points) {
  JsonArray list;
  for (const Vec2 point : points) list.push_back(to_json(point));
  return JsonObject{{"shape", "polygon"}, {"points", std::move(list)}};
}

std::vector<Vec2> spot_shape(Match match, std::size_t spot) {
  const Vec2 place = thirds.at(spot);
  const bool corner = spot % 2 == 1;
  std::vector<Vec2> corners;
  if (match == Match::blob || (match == Match::mixed && spot != middle_spot)) {
    corners.assign_range(Box{place / 3, (place + Vec2{1, 1}) / 3}.corners());
  } else if (match == Match::corners && corner) {
    corners.assign_range(Box{place / 4, place / 4 + Vec2{0.5, 0.5}}.corners());
  } else if (match == Match::edges && spot == middle_spot) {
    corners.assign_range(Box{{0.375, 0.375}, {0.625, 0.625}}.corners());
  } else if (match == Match::edges && !corner) {
    const Vec2 left = thirds.at((spot + 7) % 8) / 2;
    const Vec2 right = thirds.at(spot + 1) / 2;
    const Vec2 middle{0.5, 0.5};
    corners = {left, right, middle + (right - middle) / 4, middle + (left - middle) / 4};
  }
  return corners;
}

std::optional<std::size_t> spot_at(Match match, Vec2 point) {
  for (std::size_t spot = 0; spot <= middle_spot; ++spot) {
    const std::vector<Vec2> corners = spot_shape(match, spot);
    if (!corners.empty() && contains(corners, point)) return spot;
  }
  return std::nullopt;
}

Json marked_ring(const Json& ring, Match match, std::size_t spot, const RecordId& terrain) {
  if (!terrain && (spot == middle_spot || !ring.is_array())) return nullptr;
  JsonArray changed = ring.is_array() ? ring.get_array() : JsonArray();
  changed.resize(8);
  if (spot != middle_spot) changed[spot] = terrain ? Json(terrain.text()) : Json();
  const bool has_middle = match == Match::blob || match == Match::edges;
  return has_middle || !std::ranges::all_of(changed, &Json::is_null) ? Json(std::move(changed)) : Json();
}

}  // namespace troupe::editor
