#include "core/art/vectors/drawing.hpp"

#include "core/art/vectors/combining.hpp"
#include "core/base/limits.hpp"
#include "core/document/values.hpp"
#include "core/schema/art_properties.hpp"

namespace troupe::art {
namespace {

Transform pose_of(const Values& values) {
  return Transform::of({values.get(props::form_position), values.get(props::rotation), values.get(props::scale)});
}

Coat coat_of(const Values& values, const props::Coat& keys, const Box& bounds) {
  Coat coat{.type = static_cast<Coat::Type>(values.choice(keys.type)),
            .color = values.get(keys.color),
            .squash = values.get(keys.squash),
            .texture = values.get(keys.texture)};
  if (!coat.has_handles() || bounds.empty()) return coat;
  coat.stops = read_stops(read(values.find(keys.stops.key), keys.stops));
  const double level = coat.type == Coat::Type::texture ? bounds.min.y : bounds.center().y;
  const std::vector<Vec2> handles = values.get(keys.handles);
  const bool own = handles.size() == 2;
  coat.from = own ? handles[0] : Vec2{coat.type == Coat::Type::radial ? bounds.center().x : bounds.min.x, level};
  coat.to = own ? handles[1] : Vec2{bounds.max.x, level};
  return coat;
}

class Reader {
 public:
  Reader(const KeysOver& over, std::int64_t allowed) : budget(allowed), over_(over) {}

  Outline outline(const Record& shape, std::size_t depth) {
    const Values values(shape, over_);
    const Text form = values.get(props::form);
    const Vec2 size = values.get(props::form_size);
    if (form == "path") return path(shape);
    if (form == "rectangle") return rectangle_outline(size, Vec2{1, 1} * values.get(props::form_radius));
    if (form == "ellipse") return ellipse_outline(size);
    if (form == "polygon")
      return polygon_outline(size, static_cast<int>(std::lround(values.get(props::polygon_sides))),
                             values.get(props::star));
    std::vector<Operand> operands;
    for_each_shown(shape, depth, [&](const Record& inner, const Values& own) {
      operands.push_back({transformed(outline(inner, depth + 1), pose_of(own)), own.get(props::even_odd)});
    });
    if (form != "group") {
      auto one = combined(operands, static_cast<Combination>(values.choice(props::form) - 1), budget);
      if (one) return *std::move(one);
      drawing.uncombined.push_back(shape.id);
      failure = one.error();
    }
    Outline all;
    for (const Operand& operand : operands) all.append_range(operand.outline);
    return all;
  }

  void add_shapes(const Record& holder, const Transform& place, double opacity, std::size_t depth) {
    for_each_shown(holder, depth, [&](const Record& shape, const Values& values) {
      if (values.get(props::form) == "group")
        return add_shapes(shape, place * pose_of(values), opacity * values.get(props::art_opacity), depth + 1);
      add_piece(shape.id, values, outline(shape, depth + 1), place, opacity);
    });
  }

  void add_sketch(const JsonObject& keys) {
    const Record sketch{.values = keys};
    const Values values(sketch, {});
    const bool drawn = values.get(props::form) == "path";
    add_piece({}, values,
              drawn ? read_outline(values.get(Property<Text>{.key = "d"})).value_or(Outline()) : outline(sketch, 0), {},
              1);
  }

  Drawing drawing;
  std::optional<Error> failure;
  std::int64_t budget;

 private:
  void for_each_shown(const Record& holder, std::size_t depth,
                      const std::function<void(const Record&, const Values&)>& visit) {
    if (depth >= limits::tree_depth) return;
    for (const Record* shape : holder.children) {
      const Values values(*shape, over_);
      if (shape->is("vectorshape") && values.get(props::art_visible)) visit(*shape, values);
    }
  }

  Outline path(const Record& shape) const {
    std::map<double, Contour> contours;
    for (const Record* point : shape.children) {
      if (!point->is("pathpoint")) continue;
      const Values values(*point, over_);
      Contour& contour = contours[values.get(props::contour)];
      contour.anchors.push_back(
          {values.get(props::point_at), values.get(props::handle_in), values.get(props::handle_out), point->id});
      contour.closed = contour.closed && !values.get(props::open_contour);
    }
    return std::ranges::to<Outline>(contours | std::views::values | std::views::as_rvalue);
  }

  void add_piece(const RecordId& id, const Values& values, Outline own, const Transform& place, double opacity) {
    const Box bounds = bounds_of(own);
    drawing.pieces.push_back(
        {id, place * pose_of(values), std::move(own), bounds, coat_of(values, props::fill_coat, bounds),
         coat_of(values, props::stroke_coat, bounds), values.get(props::line_width), values.choice(props::line_cap),
         values.choice(props::line_join), values.get(props::even_odd), opacity * values.get(props::art_opacity)});
  }

  const KeysOver& over_;
};

Text type_of(const Anchor& anchor) {
  const bool in_line = dot(anchor.in, anchor.out) < 0 &&
                       std::abs(cross(anchor.in, anchor.out)) < 0.01 * length(anchor.in) * length(anchor.out);
  return props::point_types[!in_line ? 0 : length(anchor.in + anchor.out) < 0.01 ? 2 : 1];
}

}  // namespace

std::vector<Stop> read_stops(const Json& stored) {
  std::vector<Stop> stops;
  for (const Json& stop : stored.get_array())
    stops.push_back({as_number(&stop.at(0)).value_or(0), Color::parse(stop.at(1).get_string()).value_or(Color{})});
  if (stops.empty()) return {{0, {255, 255, 255}}, {1, {0, 0, 0}}};
  std::ranges::stable_sort(stops, {}, &Stop::offset);
  return stops;
}

Json stops_json(std::span<const Stop> stops) {
  JsonArray stored;
  for (const Stop& stop : stops) stored.push_back(JsonArray{rounded(stop.offset), stop.color.text()});
  return stored;
}

Transform Coat::frame() const {
  const Vec2 along = from == to ? Vec2{0.001, 0} : to - from;
  return {along, Vec2{-along.y, along.x} * (type == Type::linear ? 1 : squash), from};
}

Drawing read_drawing(const Record& art, const KeysOver& over, std::int64_t budget) {
  budget = std::clamp<std::int64_t>(budget, 0, combining_budget);
  Reader reader(over, budget);
  const Vec2 size = Values(art, over).get(props::page_size);
  reader.drawing.size = {std::ceil(size.x), std::ceil(size.y)};
  reader.add_shapes(art, {}, 1, 0);
  if (const JsonObject* keys = over ? over(art.id) : nullptr) {
    for (const auto& [key, sketch] : *keys) {
      if (key.starts_with(sketch_prefix) && sketch.is_object()) reader.add_sketch(sketch.get_object());
    }
  }
  reader.drawing.combining = budget - std::max<std::int64_t>(reader.budget, 0);
  return std::move(reader.drawing);
}

Result<Outline> outline_of(const Record& shape, const KeysOver& over) {
  Reader reader(over, combining_budget);
  Outline outline = reader.outline(shape, 0);
  if (reader.failure) return std::unexpected(*reader.failure);
  return outline;
}

Transform place_of(const Record& shape, const KeysOver& over) {
  Transform place;
  for (const Record* above = &shape; above != nullptr && above->is("vectorshape"); above = above->parent)
    place = pose_of(Values(*above, over)) * place;
  return place;
}

bool holds_shapes(const Record& shape) {
  return shape.get(props::form) == "group" || std::ranges::contains(props::combinations, shape.get(props::form));
}

std::vector<JsonObject> point_values(const Outline& outline) {
  std::vector<JsonObject> points;
  for (std::size_t contour = 0; contour < outline.size(); ++contour) {
    for (const Anchor& anchor : outline[contour].anchors) {
      JsonObject& values = points.emplace_back();
      values[props::point_at.key] = to_json(rounded(anchor.at));
      if (anchor.in != Vec2{}) values[props::handle_in.key] = to_json(rounded(anchor.in));
      if (anchor.out != Vec2{}) values[props::handle_out.key] = to_json(rounded(anchor.out));
      if (const Text type = type_of(anchor); type != props::point_type.initial) values[props::point_type.key] = type;
      if (contour > 0) values[props::contour.key] = contour;
      // On each, so that the contour stays open whichever of them is deleted.
      if (!outline[contour].closed) values[props::open_contour.key] = true;
    }
  }
  return points;
}

}  // namespace troupe::art
