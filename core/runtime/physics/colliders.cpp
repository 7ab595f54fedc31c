#include "core/runtime/physics/colliders.hpp"

#include "core/scene/polygon.hpp"
#include "core/schema/physics_properties.hpp"

namespace troupe::physics {
namespace {

/// Slower hits do not bounce, or nothing would come to rest. Box2D's own 100 px/s is a fall of 5 pixels.
constexpr double least_bouncing_speed = 40;
constexpr Range masses{1e-4, 1e7};

std::vector<std::string> names_in(const Json& list) {
  std::vector<std::string> names;
  for (const Json& name : list.get_array()) names.emplace_back(name.get_string());
  return names;
}

/// Filled in here, since `b2PolygonShape::Set` welds corners that are near each other and asserts on what is left.
b2PolygonShape polygon_of(const Convex& core) {
  b2PolygonShape polygon;
  polygon.m_count = static_cast<int>(core.count);
  polygon.m_centroid = in_metres(bulk_of(core).center);
  for (std::size_t i = 0; i < core.count; ++i) {
    polygon.m_vertices[i] = in_metres(core.corners[i]);
    polygon.m_normals[i] = as_floats(unit_normal(core.corners[i], core.corners[(i + 1) % core.count]));
  }
  return polygon;
}

void add_fixtures(Patch& patch, Piece& piece, const Convex& core) {
  b2Body& solver = *piece.body().solver;
  if (core.radius == 0) return patch.fixtures.push_back(add_fixture(solver, polygon_of(core), piece));
  for (const Vec2 center : core.points()) {
    b2CircleShape circle;
    circle.m_p = in_metres(center);
    circle.m_radius = in_metres(core.radius + resting_depth / 2);
    patch.fixtures.push_back(add_fixture(solver, circle, piece));
  }
  if (core.count == 1) return;
  const Vec2 span = core.corners[1] - core.corners[0];
  const Vec2 along = unit(span) * std::min(polygon_inset, length(span) / 4);
  const Vec2 aside = perpendicular(unit(span)) * std::max(core.radius - polygon_inset, core.radius / 4);
  const Vec2 start = core.corners[0] + along;
  const Vec2 end = core.corners[1] - along;
  const Convex middle = Convex::of(std::array{start - aside, end - aside, end + aside, start + aside});
  patch.fixtures.push_back(add_fixture(solver, polygon_of(middle), piece));
}

}  // namespace

b2Fixture* add_fixture(b2Body& solver, const b2Shape& shape, Piece& piece) {
  b2FixtureDef definition;
  definition.shape = &shape;
  definition.userData.pointer = reinterpret_cast<std::uintptr_t>(&piece);
  definition.friction = static_cast<float>(piece.material->friction);
  definition.restitution = static_cast<float>(piece.material->bounce);
  definition.restitutionThreshold = in_metres(least_bouncing_speed);
  return solver.CreateFixture(&definition);
}

Material material_of(const Record* asset, const Record* own) {
  if (asset != nullptr && !asset->is("physicsmaterial")) asset = nullptr;
  const auto value = [&](const Property<double>& property) {
    const double inherited = asset != nullptr ? asset->get(property) : property.initial;
    return own != nullptr ? Values(*own, {}).stated(property).value_or(inherited) : inherited;
  };
  return {value(props::friction), value(props::bounce), value(props::density),
          std::string(asset != nullptr ? asset->get(props::name) : "")};
}

void clear(Collider& collider, Patch& patch) {
  Body& body = *collider.body;
  if (patch.solver != nullptr) body.space->solver.DestroyBody(patch.solver);
  for (b2Fixture* fixture : patch.fixtures | std::views::reverse) body.solver->DestroyFixture(fixture);
  body.space->unindex(patch);
  const Box area = body.frame.around(patch.bounds);
  patch = {};
  if (collider.tiles) body.space->disturb(area);
}

void clear(Collider& collider) {
  for (Patch& patch : collider.patches | std::views::values) clear(collider, patch);
  collider.patches.clear();
  if (collider.tiles) *collider.tiles = {};
  collider.body->space->stir(*collider.body);
}

void read_keys(Collider& collider, const Model& model) {
  const Record& record = *collider.object->record;
  collider.sensor = !collider.tiles && record.get(props::sensor);
  const Text layer = record.get(props::physics_layer);
  collider.layer = layer.empty() ? props::default_layer : layer;
  collider.mask = names_in(record.get(props::physics_mask));
  collider.ignores = names_in(record.get(props::ignored_layers));
  collider.materials = {{"", material_of(model.find_live(record.get(props::material)), &record)}};
}

Result<> build_shape(Collider& collider, const Figure& figure) {
  const auto parts = parts_of(figure.transformed(collider.placement), polygon_inset);
  if (!parts) return std::unexpected(parts.error());
  const Transform& placement = collider.placement;
  const Vec2 top = unit(perpendicular(placement.x)) * (cross(placement.x, placement.y) < 0 ? 1 : -1);
  Patch& patch = collider.patches[{}];
  for (const Part& part : *parts) {
    patch.pieces.push_back({.shape = part.shape,
                            .collider = &collider,
                            .one_way = collider.object->get(props::one_way_collider) ? top : Vec2{},
                            .material = &collider.materials.begin()->second});
  }
  for (std::size_t i = 0; i < parts->size() && !collider.sensor; ++i) {
    add_fixtures(patch, patch.pieces[i], (*parts)[i].core);
  }
  collider.body->space->index(patch);
  return {};
}

void weigh(Body& body) {
  body.mass_stale = false;
  if (body.type == BodyType::fixed) return;
  // With no density anywhere, the shape alone says how the mass lies.
  const bool dense = std::ranges::any_of(body.colliders, [](const Collider* collider) {
    return !collider->sensor && !collider->patches.empty() && collider->materials.begin()->second.density > 0;
  });
  double total = 0;
  Vec2 moment;
  double inertia = 0;
  body.thickness = reach;
  for (const Collider* collider : body.colliders) {
    if (collider->sensor || collider->patches.empty()) continue;
    const Patch& patch = collider->patches.begin()->second;
    double area = 0;
    for (const Piece& piece : patch.pieces) {
      const Bulk bulk = bulk_of(piece.shape);
      const double density = (dense ? piece.material->density : 1) / (metre * metre);
      area += bulk.area;
      total += bulk.area * density;
      moment = moment + bulk.center * (bulk.area * density);
      inertia += (bulk.inertia + bulk.area * dot(bulk.center, bulk.center)) * density;
    }
    body.thickness = std::min(body.thickness, area / std::max({patch.bounds.size().x, patch.bounds.size().y, 1.0}));
  }
  const bool shaped = total > 1e-30;
  const Vec2 center = shaped ? moment / total : Vec2{};
  const double stated = body.object->get(props::mass);
  body.mass = std::clamp(stated > 0 ? stated : dense ? total : 1, masses.min, masses.max);
  if (!body.solved()) return;

  // Box2D takes the centre's share away again in floats, and asserts that something is left.
  body.spread = std::max({shaped ? inertia / total - dot(center, center) : 100, 1e-4 * dot(center, center), 1.0});
  const b2MassData data{static_cast<float>(body.mass), in_metres(center),
                        static_cast<float>(body.mass * (body.spread + dot(center, center)) / (metre * metre))};
  body.solver->SetMassData(&data);
  body.solver->SetAwake(true);
}

}  // namespace troupe::physics
