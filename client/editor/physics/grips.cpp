#include "client/editor/physics/grips.hpp"

#include "client/editor/project/points.hpp"
#include "core/runtime/physics/convex.hpp"
#include "core/schema/physics_properties.hpp"

namespace troupe::editor {
namespace {

using physics::unit;
using enum Grip::Kind;

constexpr std::array<std::pair<Vec2, std::string_view>, 8> places{{{{1, 0}, "right"},
                                                                   {{0, 1}, "bottom"},
                                                                   {{-1, 0}, "left"},
                                                                   {{0, -1}, "top"},
                                                                   {{-1, -1}, "top-left"},
                                                                   {{1, -1}, "top-right"},
                                                                   {{1, 1}, "bottom-right"},
                                                                   {{-1, 1}, "bottom-left"}}};

double handedness(const Transform& world) { return cross(world.x, world.y) < 0 ? -1 : 1; }

/// To a tenth of a pixel or a degree.
double neat(double value) { return tidy(std::round(value * 10) / 10); }

void add_collider_grips(const Gripped& gripped, std::vector<Grip>& grips) {
  const Transform& world = gripped.item.world;
  const Text shape = gripped.values.get(props::collider_shape);
  if (shape == "box" || shape == "capsule") {
    const Vec2 half = gripped.values.get(props::collider_size) / 2;
    for (const auto& [place, name] : places)
      grips.push_back({side, std::string(name), world.point(half * place), place});
  } else if (shape == "circle") {
    const double size = gripped.values.get(props::collider_radius);
    for (const auto& [place, name] : std::span(places).first(4))
      grips.push_back({radius, std::string(name), world.point(place * size), place});
  } else if (shape == "polygon") {
    const Path path{gripped.values.get(props::collider_points), true, world};
    for (std::size_t i = 0; i < path.edges(); ++i)
      grips.push_back({edge, fmt::format("edge {}", i), (path.at(i) + path.at(i + 1)) / 2, {}, i + 1});
    for (std::size_t i = 0; i < path.points.size(); ++i)
      grips.push_back({point, fmt::format("point {}", i), path.at(i), {}, i});
  }
}

void add_joint_grips(const Gripped& joint, double arm, std::vector<Grip>& grips) {
  const Text type = joint.values.get(props::joint_type);
  if (type == "distance") grips.push_back({end, "end", joint.end()});
  if (type == "slider" || type == "wheel") {
    const double last = joint.limited() ? joint.values.get(props::upper_limit) : 0;
    grips.push_back({axis, "axis", joint.origin() + joint.heading() * (std::max(last, 0.0) + arm)});
  }
  if (!joint.limited()) return;
  grips.push_back({lower, "lower", joint.limit_at(joint.values.get(props::lower_limit), arm)});
  grips.push_back({upper, "upper", joint.limit_at(joint.values.get(props::upper_limit), arm)});
}

/// `shift` is in its own coordinates.
Json shifted_position(const Item& item, Vec2 shift) { return to_json(tidy(Transform::of(item.pose).point(shift))); }

JsonObject resized(const Gripped& gripped, Vec2 place, Vec2 to, bool centered) {
  Vec2 size = gripped.values.get(props::collider_size);
  Vec2 shift;
  for (const auto part : {&Vec2::x, &Vec2::y}) {
    if (place.*part == 0) continue;
    const double out = to.*part * place.*part;
    const double wanted = std::max(1.0, neat(centered ? 2 * out : out + size.*part / 2));
    if (!centered) shift.*part = place.*part * (wanted - size.*part) / 2;
    size.*part = wanted;
  }
  return {{props::collider_size.key, to_json(size)}, {props::position.key, shifted_position(gripped.item, shift)}};
}

/// A limit stops at the other one.
JsonObject limited_to(const Gripped& joint, bool is_lower, Vec2 to) {
  const Text type = joint.values.get(props::joint_type);
  const Property<double>& limit = is_lower ? props::lower_limit : props::upper_limit;
  double value = dot(to - joint.origin(), joint.heading());
  if (type == "distance") value = std::max(0.0, dot(to - joint.end(), joint.heading()));
  if (type == "hinge") {
    const double turn = (angle_of(to - joint.origin()) - angle_of(joint.heading())) * handedness(joint.item.world);
    value = joint.values.get(limit) + std::remainder(turn - joint.values.get(limit), 360);
  }
  value = std::clamp(std::round(value), limit.range.min, limit.range.max);
  return {{limit.key, tidy(is_lower ? std::min(value, joint.values.get(props::upper_limit))
                                    : std::max(value, joint.values.get(props::lower_limit)))}};
}

}  // namespace

Vec2 Gripped::end() const { return item.world.point(values.get(props::joint_end)); }

bool Gripped::limited() const { return values.get(props::joint_type) != "weld" && values.get(props::limited); }

Vec2 Gripped::heading() const {
  const Text type = values.get(props::joint_type);
  Vec2 way = type == "distance" ? origin() - end() : item.world.vector(values.get(props::joint_axis));
  // A hinge's arc is the swing of the body that it is under.
  if (type == "hinge") way = item.parent->record->is("body") ? item.parent->world.origin - origin() : Vec2{};
  return length(way) > 1e-6 ? unit(way) : unit(item.world.x);
}

Vec2 Gripped::limit_at(double limit, double arm) const {
  const Text type = values.get(props::joint_type);
  if (type == "distance") return end() + heading() * std::max(limit, 0.0);
  if (type != "hinge") return origin() + heading() * limit;
  return Transform::of({origin(), limit * handedness(item.world)}).point(heading() * arm);
}

std::vector<Grip> grips_of(const Gripped& gripped, double arm) {
  std::vector<Grip> grips{{move, "middle", gripped.origin()}};
  gripped.item.record->is("joint") ? add_joint_grips(gripped, arm, grips) : add_collider_grips(gripped, grips);
  return grips;
}

JsonObject dragged_keys(const Gripped& gripped, const Grip& grip, Vec2 to, bool centered) {
  const auto inward = gripped.item.world.inverse();
  if (!inward) return {};
  const Vec2 own = inward->point(to);
  switch (grip.kind) {
    case move: {
      JsonObject keys{{props::position.key, shifted_position(gripped.item, own)}};
      // The far end of a rod stays where it is fixed.
      if (gripped.item.record->is("joint") && gripped.values.get(props::joint_type) == "distance")
        keys[props::joint_end.key] = to_json(tidy(gripped.values.get(props::joint_end) - own));
      return keys;
    }
    case side:
      return resized(gripped, grip.place, own, centered);
    case radius:
      return {{props::collider_radius.key, std::max(0.5, neat(dot(own, grip.place)))}};
    case point:
    case edge: {
      Path path{gripped.values.get(props::collider_points)};
      if (grip.index + (grip.kind == point ? 1 : 0) > path.points.size()) return {};
      if (grip.kind == edge) path.insert({grip.index, own});
      path.points[grip.index] = tidy(own);
      return {{props::collider_points.key, path.json()}};
    }
    case end:
      return {{props::joint_end.key, to_json(tidy(own))}};
    case axis: {
      if (unit(own) == Vec2{}) return {};
      const Vec2 way = Transform::of({.rotation = std::round(angle_of(own))}).x;
      return {{props::joint_axis.key, to_json(tidy(way))}};
    }
    case lower:
    case upper:
      return limited_to(gripped, grip.kind == lower, to);
  }
  return {};
}

std::string_view verb_of(const Grip& grip) {
  constexpr std::array<std::string_view, 9> verbs{
      "Move",           "Resize",          "Resize",           "Move a point of",
      "Add a point to", "Move the end of", "Turn the axis of", "Set a limit of",
      "Set a limit of"};
  return verbs.at(std::to_underlying(grip.kind));
}

}  // namespace troupe::editor
