#include "core/runtime/physics/physics.hpp"

#include "core/runtime/physics/character.hpp"
#include "core/runtime/physics/queries.hpp"
#include "core/schema/physics_properties.hpp"

namespace troupe::runtime {

using physics::Body;
using physics::BodyType;

struct Physics::State : physics::Simulation {
  using Simulation::Simulation;

  Body* find(Object& object) const {
    if (const Object* above = object.nearest("body")) return body(above->serial);
    if (object.parent == nullptr) return nullptr;
    const auto under = std::ranges::find_if(object.children, [](const Object* child) { return child->is("body"); });
    return under != object.children.end() ? body((*under)->serial) : nullptr;
  }
  Body* ready(Object& object) {
    flush();
    return find(object);
  }
  physics::Space* ready(const RunningScene& scene) {
    flush();
    return space(scene);
  }
};

Physics::Physics(World& world) : state_(std::make_unique<State>(world)) {}
Physics::~Physics() = default;

void Physics::step() { state_->step(); }
void Physics::added(std::span<Object* const> objects) { state_->add(objects); }
void Physics::removed(std::span<Object* const> objects) { state_->remove(objects); }
void Physics::rehomed(std::span<Object* const> objects) { state_->rehome(objects); }
void Physics::changed(Object& object, std::string_view key) { state_->changed(object, key); }
void Physics::moved(Object& object) { state_->moved(object); }
void Physics::assets_changed(std::span<const RecordId> assets) { state_->assets_changed(assets); }

Object* Physics::body_of(Object& object) const {
  const Body* body = state_->find(object);
  return body != nullptr ? body->object : nullptr;
}

bool Physics::apply_force(Object& body, Vec2 force, std::optional<Vec2> at) {
  const Body* found = state_->find(body);
  return found != nullptr && found->type == BodyType::dynamic && apply_impulse(body, force * state_->world.delta(), at);
}

bool Physics::apply_impulse(Object& body, Vec2 impulse, std::optional<Vec2> at) {
  Body* found = state_->ready(body);
  if (found == nullptr || found->type == BodyType::fixed) return false;
  if (!physics::is_finite(impulse) || (at && !physics::is_finite(*at))) return true;
  physics::set_velocity(*found, physics::velocity_of(*found) + impulse / found->mass);
  if (at && found->solved()) {
    const double moment = cross(*at - physics::in_pixels(found->solver->GetWorldCenter()), impulse);
    physics::set_spin(*found, physics::spin_of(*found) + moment * physics::turn_yield(*found) / physics::degree);
  }
  return true;
}

bool Physics::apply_torque(Object& body, double torque) {
  Body* found = state_->ready(body);
  if (found == nullptr || found->type != BodyType::dynamic) return false;
  const double gain = torque * state_->world.delta() * physics::turn_yield(*found) / physics::degree;
  if (std::isfinite(gain)) physics::set_spin(*found, physics::spin_of(*found) + gain);
  return true;
}

double Physics::mass(Object& body) {
  const Body* found = state_->ready(body);
  return found != nullptr && found->type != BodyType::fixed ? found->mass : 0;
}

std::optional<Hit> Physics::ray(const RunningScene& scene, Vec2 from, Vec2 to, const QueryFilter& filter) {
  physics::Space* space = state_->ready(scene);
  return space != nullptr ? physics::first_hit(*space, from, to, filter) : std::nullopt;
}

std::vector<Party> Physics::overlapping(const RunningScene& scene, Vec2 center, double radius,
                                        const QueryFilter& filter) {
  physics::Space* space = state_->ready(scene);
  if (space == nullptr || !physics::in_reach(center / 4) || std::isnan(radius)) return {};
  const auto circle = physics::Convex::of(std::array{center}, std::clamp(radius, 0.0, 16 * physics::reach));
  return physics::overlapping(*space, circle, filter);
}

std::vector<Party> Physics::overlapping(const RunningScene& scene, const Box& box, const QueryFilter& filter) {
  physics::Space* space = state_->ready(scene);
  if (space == nullptr || box.empty()) return {};
  const auto near = [](Vec2 corner) {
    constexpr double most = 4 * physics::reach;
    return Vec2{std::clamp(corner.x, -most, most), std::clamp(corner.y, -most, most)};
  };
  // It must have sides, though it may have no size.
  const Box area = Box{near(box.min), near(box.max)}.grown(1e-6);
  return physics::overlapping(*space, physics::Convex::of(area.corners()), filter);
}

std::span<const Contact> Physics::contacts() const { return state_->touches.events(); }

std::vector<Contact> Physics::touching(Object& object) {
  std::vector<Contact> contacts;
  if (const physics::Collider* own = state_->collider(object.serial)) {
    state_->touches.list(*own, contacts);
  } else if (const Body* body = state_->find(object)) {
    for (const physics::Collider* collider : body->colliders) state_->touches.list(*collider, contacts);
  } else {
    for (const Object* child : object.children) {
      if (const physics::Collider* collider = state_->collider(child->serial))
        state_->touches.list(*collider, contacts);
    }
  }
  return contacts;
}

const Slide* Physics::move_and_slide(Object& body, Vec2 velocity, std::optional<Vec2> up) {
  Body* found = state_->ready(body);
  if (found == nullptr || found->type != BodyType::kinematic) return nullptr;
  if (!found->character) {
    found->character = std::make_unique<physics::Character>();
    physics::Simulation::jump(*found);
  }
  physics::move_and_slide(*state_, *found, physics::is_finite(velocity) ? velocity : Vec2{},
                          physics::unit(up.value_or(found->object->get(props::up))));
  return &found->character->slide;
}

const Slide* Physics::last_slide(Object& body) const {
  const Body* found = state_->find(body);
  return found != nullptr && found->character ? &found->character->slide : nullptr;
}

bool Physics::drop_through(Object& body) {
  Body* found = state_->ready(body);
  if (found == nullptr) return false;
  return found->character ? physics::drop_through(*state_, *found) : found->solved() && state_->touches.release(*found);
}

std::vector<DebugLine> Physics::debug_lines(const RunningScene& scene, const Box& area) {
  // It does not flush, so that looking at a game cannot change how it goes on.
  const physics::Space* space = state_->space(scene);
  return space != nullptr ? physics::debug_lines(*state_, *space, area) : std::vector<DebugLine>();
}

std::optional<Json> Physics::value_of(const Object& object, std::string_view key) const {
  const bool velocity = key == props::velocity.key;
  const Body* body = (velocity || key == props::spin.key) && object.is("body") ? state_->body(object.serial) : nullptr;
  if (body == nullptr) return std::nullopt;
  return velocity ? to_json(physics::velocity_of(*body)) : Json(physics::spin_of(*body));
}

void Physics::hash(StateHash& hash) const {
  for (const auto& space : state_->spaces() | std::views::values) {
    for (const Body* body : space->bodies) {
      if (body->object == nullptr || body->type == BodyType::fixed) continue;
      hash.add(physics::velocity_of(*body));
      hash.add(physics::spin_of(*body));
      if (body->character) hash.add(std::uint64_t{body->character->slide.on_floor});
    }
  }
}

}  // namespace troupe::runtime
