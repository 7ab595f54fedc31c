#include "core/base/text.hpp"
#include "core/runtime/physics/character.hpp"
#include "core/runtime/physics/colliders.hpp"
#include "core/schema/game_properties.hpp"
#include "core/schema/physics_properties.hpp"

namespace troupe::physics {
namespace {

constexpr double whole_turn = 2 * std::numbers::pi;
/// Box2D divides by a step's length, so shorter ones are not taken.
constexpr double least_seconds = 1e-6;
constexpr int velocity_iterations = 8;
constexpr int position_iterations = 3;

double within(double value, const Range& range) {
  return std::isnan(value) ? 0 : std::clamp(value, range.min, range.max);
}

/// To a thousandth of a pixel, so that what Box2D's floats make of 320 reads as 320.
double rounded(double pixels) { return std::nearbyint(pixels * 1000) / 1000 + 0.0; }

Transform frame_at(Vec2 origin, Vec2 axis) { return {axis, perpendicular(axis), origin}; }

/// False if the parent flattens the plane.
bool read_parent(Body& body) {
  const Transform own = body.object->world();
  body.parent = body.object->parent->world();
  // An object that is anchored to the screen does not count from its parent.
  if (body.object->anchored) {
    if (const auto back = Transform::of(body.object->pose).inverse()) body.parent = own * *back;
  }
  const auto back = body.parent.inverse();
  body.into_parent = back.value_or(Transform{});
  return back.has_value();
}

}  // namespace

Vec2 velocity_of(const Body& body) {
  if (!body.solved()) return body.velocity;
  const Vec2 velocity = in_pixels(body.solver->GetLinearVelocity());
  return {rounded(within(velocity.x, props::velocity.range)), rounded(within(velocity.y, props::velocity.range))};
}

double spin_of(const Body& body) {
  return body.solved() ? rounded(within(body.solver->GetAngularVelocity() / degree, props::spin.range)) : body.spin;
}

void set_velocity(Body& body, Vec2 velocity) {
  body.velocity = {within(velocity.x, props::velocity.range), within(velocity.y, props::velocity.range)};
  if (body.solved()) body.solver->SetLinearVelocity(in_metres(body.velocity));
}

void set_spin(Body& body, double spin) {
  body.spin = within(spin, props::spin.range);
  if (body.solved()) body.solver->SetAngularVelocity(static_cast<float>(body.spin * degree));
}

void Simulation::jump(Body& body) {
  body.to_drive = body.driven = false;
  body.solved_position = in_metres(body.frame.origin);
  body.solved_angle = static_cast<float>(body.angle);
  body.for_each_solver([&](b2Body& solver) {
    solver.SetTransform(body.solved_position, body.solved_angle);
    solver.SetAwake(true);
    for (const b2JointEdge* edge = solver.GetJointList(); edge != nullptr; edge = edge->next)
      edge->other->SetAwake(true);
    for (const b2ContactEdge* edge = solver.GetContactList(); edge != nullptr; edge = edge->next) {
      if (edge->contact->IsTouching()) edge->other->SetAwake(true);
    }
    if (body.solved()) return;
    solver.SetLinearVelocity({0, 0});
    solver.SetAngularVelocity(0);
  });
}

void Simulation::set_lost(Body& body, bool lost) {
  if (std::exchange(body.lost, lost) == lost) return;
  body.solver->SetEnabled(body.active());
  mark_parts(body, Collider::Staleness::all);
}

void Simulation::read_pose(Body& body, bool first) {
  body.pose_stale = false;
  const Transform old_parent = body.parent;
  const Object& object = *body.object;
  const Transform own = object.world();
  const bool whole = read_parent(body);
  const Vec2 axis = unit(body.parent.vector(Transform::of({.rotation = object.pose.rotation}).x));
  const bool was_lost = body.lost;
  set_lost(body, !whole || axis == Vec2{} || !in_reach(own.origin) || !is_finite(own.x) || !is_finite(own.y));
  if (body.lost) return;

  const Transform frame = frame_at(own.origin, axis);
  const Transform form{{dot(own.x, frame.x), dot(own.x, frame.y)}, {dot(own.y, frame.x), dot(own.y, frame.y)}, {}};
  const bool mirrored = (cross(form.x, form.y) < 0) != (cross(body.form.x, body.form.y) < 0);
  if (!is_same(form, body.form) || (body.carrier == nullptr && !is_same(old_parent, body.parent))) {
    body.form = form;
    mark_parts(body, Collider::Staleness::placement);
  }
  const Vec2 shift = frame.origin - body.frame.origin;
  const double turn = std::remainder(std::atan2(axis.y, axis.x) - body.angle, whole_turn);
  if (!first && !was_lost && length(shift) < 1e-7 && std::abs(turn) < 1e-6) return;
  body.frame = frame;
  body.angle += turn;
  body.space->moved(body);
  if (first) return jump(body);

  body.wanders = true;
  if (body.character && length(shift) >= 1e-7) body.character->platform = Serial::none;
  const bool travels = body.type != BodyType::dynamic && !body.character && !was_lost && !mirrored &&
                       length(shift) <= longest_stride && std::abs(turn) < whole_turn / 8;
  body.travel = travels ? body.travel + shift : Vec2{};
  if (travels && (body.type == BodyType::kinematic || body.stands_in)) {
    body.to_drive = true;
    return;
  }
  jump(body);
  if (body.type == BodyType::dynamic) return;
  for (const Collider* one : body.colliders) {
    for (const Patch& patch : one->patches | std::views::values) {
      if (!one->sensor) body.space->disturb(body.frame.around(patch.bounds));
    }
  }
}

void Simulation::settle(Body& body) {
  Pose pose = body.object->pose;
  pose.position = body.into_parent.point(body.frame.origin);
  const bool upright = body.parent.x == Vec2{1, 0} && body.parent.y == Vec2{0, 1};
  const double rotation = upright ? body.angle / degree : angle_of(body.into_parent.vector(body.frame.x));
  double turn = rotation - pose.rotation;
  if (std::abs(turn) > 180) turn = std::remainder(turn, 360);
  // Less is what floats make of an angle that has not changed.
  if (std::abs(turn) > 1e-4) pose.rotation += turn;
  world.settle(*body.object, pose);
  body.space->moved(body);
  for (Body* rider : body.riders) {
    // A dynamic body or a character goes its own way, so it is its pose that changes.
    if ((rider->type == BodyType::dynamic || rider->character) && rider->active() && read_parent(*rider)) {
      settle(*rider);
      continue;
    }
    std::vector<Body*> carried{rider};
    for (std::size_t i = 0; i < carried.size(); ++i) {
      read_pose(*carried[i]);
      carried.append_range(carried[i]->riders);
    }
  }
}

void Simulation::step() {
  catch_up();
  flush();
  build_joints();
  for (const auto& space : spaces_ | std::views::values) {
    space->last_rays = std::exchange(space->rays, {});
    if (!space->scene.paused) advance(*space);
  }
  touches.report();
  if (const Object* crowded = touches.crowded()) {
    world.halt(
        {.text = fmt::format("Too many colliders lie on each other: physics has a limit of {} pairs.", most_pairs),
         .object = crowded->id()});
  }
}

bool Simulation::freeze(Space& space) {
  const auto runs = [&](const Body* body) { return world.runs(*body->object); };
  const bool any_runs =
      std::ranges::any_of(space.bodies, [&](const Body* body) { return !body->stands_still() && runs(body); });
  if (!any_runs && world.paused()) return false;
  space.has_frozen = false;
  for (Body* body : space.bodies) {
    const bool frozen = body->type == BodyType::dynamic && !runs(body);
    space.has_frozen = space.has_frozen || frozen;
    if (frozen == body->frozen) continue;
    const Vec2 velocity = velocity_of(*body);
    const double spin = spin_of(*body);
    body->frozen = frozen;
    body->solver->SetType(frozen ? b2_staticBody : b2_dynamicBody);
    weigh(*body);
    set_velocity(*body, velocity);
    set_spin(*body, spin);
  }
  return true;
}

void Simulation::advance(Space& space) {
  if ((world.paused() || space.has_frozen) && !freeze(space)) return;
  const double seconds = world.delta();
  if (seconds < least_seconds) return touches.search(space);

  for (Body* body : space.bodies) {
    if (body->type != BodyType::kinematic || body->character || (body->velocity == Vec2{} && body->spin == 0)) continue;
    if (!body->active() || !world.runs(*body->object)) continue;
    const Vec2 shift = body->velocity * seconds;
    body->angle += body->spin * degree * seconds;
    const Vec2 axis = body->spin == 0 ? body->frame.x : Vec2{std::cos(body->angle), std::sin(body->angle)};
    body->frame = frame_at(body->frame.origin + shift, axis);
    body->travel = body->travel + shift;
    body->to_drive = true;
    settle(*body);
    if (!in_reach(body->frame.origin)) set_lost(*body, true);
  }
  flush();

  // A fast game takes several steps, each no longer than the usual one.
  const int count = static_cast<int>(std::ceil(seconds / runtime::step_seconds - 1e-9));
  const double each = seconds / count;
  for (Body* body : space.bodies) prepare(*body, seconds, each);
  const b2Vec2 gravity = in_metres(space.scene.root->get(props::gravity));
  if (gravity != space.solver.GetGravity()) {
    space.solver.SetGravity(gravity);
    for (Body* body : space.bodies) body->solver->SetAwake(true);
  }
  touches.count_ahead(space);
  for (int i = 0; i < count && touches.crowded() == nullptr; ++i) {
    // Box2D would scale the last step's impulses up by as much as the step has grown.
    space.solver.SetWarmStarting(each < 2 * space.last_seconds);
    space.solver.Step(static_cast<float>(each), velocity_iterations, position_iterations);
    space.last_seconds = each;
  }

  std::vector<Body*> characters;
  for (Body* body : space.bodies) {
    if (body->solved()) take_solution(*body);
    if (body->character) characters.push_back(body);
  }
  break_joints(space);
  flush();
  for (Body* body : characters) {
    if (body->active() && world.runs(*body->object)) ride(*this, *body);
    space.stir(*body);
  }
  flush();
  touches.search(space);
}

void Simulation::prepare(Body& body, double seconds, double each) {
  if (body.solved()) {
    // Box2D sweeps every body against what is not dynamic, but only a bullet against the rest.
    const double stride = body.solver->GetLinearVelocity().Length() * metre * each;
    body.solver->SetBullet(stride > body.thickness / 2);
    return;
  }
  if (!body.to_drive) {
    if (body.driven) jump(body);
    return;
  }
  body.to_drive = false;
  body.driven = true;
  body.for_each_solver([&](b2Body& solver) {
    solver.SetType(b2_kinematicBody);
    solver.SetLinearVelocity(in_metres((body.frame.origin - in_pixels(solver.GetPosition())) / seconds));
    solver.SetAngularVelocity(static_cast<float>((body.angle - solver.GetAngle()) / seconds));
  });
}

void Simulation::take_solution(Body& body) {
  const b2Transform& place = body.solver->GetTransform();
  const float angle = body.solver->GetAngle();
  if (body.lost || (place.p == body.solved_position && angle == body.solved_angle)) return;
  const Vec2 origin{rounded(place.p.x * metre), rounded(place.p.y * metre)};
  if (!in_reach(origin) || !std::isfinite(angle)) {
    set_lost(body, true);
    set_velocity(body, {});
    set_spin(body, 0);
    jump(body);
    world.log({.level = runtime::LogLine::Level::warning,
               .text = fmt::format("{} has gone further than {} pixels, so physics leaves it out until it is moved.",
                                   in_quotes(body.object->record->title()), reach),
               .object = body.object->id()});
    return;
  }
  body.solved_position = place.p;
  body.travel = body.travel + (origin - body.frame.origin);
  body.frame.origin = origin;
  if (std::exchange(body.solved_angle, angle) != angle) {
    body.angle = angle;
    body.frame = frame_at(origin, {place.q.c, place.q.s});
  }
  settle(body);
}

void Simulation::break_joints(const Space& space) {
  for (Joint& joint : joints_ | std::views::values) {
    if (joint.solver == nullptr || joint.break_force == 0 || joint.body->space != &space) continue;
    const double force = joint.solver->GetReactionForce(static_cast<float>(1 / space.last_seconds)).Length() * metre;
    if (force > joint.break_force) std::ignore = world.set(*joint.object, props::physics_off.key, true);
  }
}

}  // namespace troupe::physics
