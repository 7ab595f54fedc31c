#include "core/runtime/physics/joints.hpp"

#include "core/schema/physics_properties.hpp"

namespace troupe::physics {
namespace {

/// What stands in for the other body's coordinates when that is the scene, so that the joint goes along with a group
/// that it is in, though not with its own body.
Transform surroundings(const Body& body) {
  const Body* outermost = &body;
  while (outermost->carrier != nullptr) outermost = outermost->carrier;
  return outermost->parent;
}

std::optional<Joint::Rest> rest_of(const Object& object, const Body& body, const Body* to) {
  const Transform own = body.frame * body.form;
  const auto into_body = own.inverse();
  const auto into_other = (to != nullptr ? to->frame * to->form : surroundings(body)).inverse();
  if (!into_body || !into_other) return std::nullopt;
  const Transform world = object.world();
  const Vec2 span = object.get(props::joint_type) == "distance" ? world.vector(object.get(props::joint_end)) : Vec2{};
  return Joint::Rest{.body = body.object->serial,
                     .to = to != nullptr ? to->object->serial : Serial::none,
                     .pose = object.pose,
                     .on_body = into_body->point(world.origin),
                     .on_other = into_other->point(world.origin + span),
                     .axis = into_other->vector(world.vector(object.get(props::joint_axis))),
                     .heading = into_other->vector(own.x),
                     .span = into_other->vector(span)};
}

/// A mirrored joint turns the other way, so that a mirrored car still drives forwards.
double handedness(const Object& object) {
  const Transform world = object.world();
  return cross(world.x, world.y) < 0 ? -1 : 1;
}

/// The joint's geometry in Box2D's terms. Its body A is the other, so that speeds and limits are the body's.
struct Fitting {
  const Object& object;
  b2Body* other;
  b2Body* body;
  Vec2 on_other;
  Vec2 on_body;
  Vec2 axis;
  double span = 0;
  float angle = 0;

  template <class Definition>
  Definition start() const {
    Definition definition;
    definition.bodyA = other;
    definition.bodyB = body;
    definition.localAnchorA = in_metres(on_other);
    definition.localAnchorB = in_metres(on_body);
    definition.collideConnected = object.get(props::joined_collide);
    return definition;
  }
  std::pair<float, float> limits(double scale) const {
    return std::minmax({static_cast<float>(object.get(props::lower_limit) * scale),
                        static_cast<float>(object.get(props::upper_limit) * scale)});
  }
  float frequency() const { return static_cast<float>(object.get(props::springiness)); }
  template <class Definition, class Stiffness>
  void spring(Definition& definition, Stiffness stiffness) const {
    stiffness(definition.stiffness, definition.damping, frequency(),
              static_cast<float>(object.get(props::spring_damping)), other, body);
  }
};

b2Joint* make_hinge(b2World& solver, const Fitting& fitting) {
  auto hinge = fitting.start<b2RevoluteJointDef>();
  hinge.referenceAngle = fitting.angle;
  hinge.enableLimit = fitting.object.get(props::limited);
  std::tie(hinge.lowerAngle, hinge.upperAngle) = fitting.limits(degree * handedness(fitting.object));
  return solver.CreateJoint(&hinge);
}

b2Joint* make_slider(b2World& solver, const Fitting& fitting) {
  auto slider = fitting.start<b2PrismaticJointDef>();
  slider.referenceAngle = fitting.angle;
  slider.localAxisA = as_floats(fitting.axis);
  slider.enableLimit = fitting.object.get(props::limited);
  std::tie(slider.lowerTranslation, slider.upperTranslation) = fitting.limits(1 / metre);
  return solver.CreateJoint(&slider);
}

b2Joint* make_wheel(b2World& solver, const Fitting& fitting) {
  auto wheel = fitting.start<b2WheelJointDef>();
  wheel.localAxisA = as_floats(fitting.axis);
  const bool limited = fitting.object.get(props::limited);
  // With no spring and no limits, it is held at 0.
  wheel.enableLimit = limited || fitting.frequency() == 0;
  if (limited) std::tie(wheel.lowerTranslation, wheel.upperTranslation) = fitting.limits(1 / metre);
  fitting.spring(wheel, b2LinearStiffness);
  return solver.CreateJoint(&wheel);
}

b2Joint* make_distance(b2World& solver, const Fitting& fitting) {
  auto distance = fitting.start<b2DistanceJointDef>();
  const double stated = fitting.object.get(props::joint_length);
  distance.length = in_metres(stated > 0 ? stated : fitting.span);
  if (fitting.object.get(props::limited)) {
    std::tie(distance.minLength, distance.maxLength) = fitting.limits(1 / metre);
  } else if (fitting.frequency() == 0) {
    distance.minLength = distance.maxLength = distance.length;
  } else {
    distance.maxLength = in_metres(4 * reach);
  }
  fitting.spring(distance, b2LinearStiffness);
  return solver.CreateJoint(&distance);
}

b2Joint* make_weld(b2World& solver, const Fitting& fitting) {
  auto weld = fitting.start<b2WeldJointDef>();
  weld.referenceAngle = fitting.angle;
  fitting.spring(weld, b2AngularStiffness);
  return solver.CreateJoint(&weld);
}

b2Joint* make(const Object& object, const Joint::Rest& rest, const Body& body, const Body* to) {
  const Transform form = to != nullptr ? to->form : surroundings(body);
  b2Body* other = to != nullptr ? to->solver : body.space->ground;
  const double now = body.solver->GetAngle() - other->GetAngle();
  const double placed = (angle_of(form.vector(rest.heading)) - angle_of(body.form.x)) * degree;
  const Fitting fitting{.object = object,
                        .other = other,
                        .body = body.solver,
                        .on_other = form.point(rest.on_other),
                        .on_body = body.form.point(rest.on_body),
                        .axis = unit(form.vector(rest.axis)),
                        .span = length(form.vector(rest.span)),
                        .angle = static_cast<float>(now + std::remainder(placed - now, 2 * std::numbers::pi))};
  if (!in_reach(fitting.on_other) || !in_reach(fitting.on_body) || !(fitting.span <= reach) ||
      !std::isfinite(fitting.angle)) {
    return nullptr;
  }
  b2World& solver = body.space->solver;
  const Text type = object.get(props::joint_type);
  if (type == "hinge") return make_hinge(solver, fitting);
  if (type == "distance") return make_distance(solver, fitting);
  if (type == "weld") return make_weld(solver, fitting);
  if (fitting.axis == Vec2{}) return nullptr;
  return type == "slider" ? make_slider(solver, fitting) : make_wheel(solver, fitting);
}

}  // namespace

void detach(Joint& joint) {
  if (joint.solver != nullptr) joint.body->space->solver.DestroyJoint(std::exchange(joint.solver, nullptr));
  for (Body** end : {&joint.body, &joint.to}) {
    if (*end != nullptr) std::erase(std::exchange(*end, nullptr)->joints, &joint);
  }
}

void attach(Joint& joint, Body& body, Body* to) {
  joint.body = &body;
  joint.to = to;
  body.joints.push_back(&joint);
  if (to != nullptr) to->joints.push_back(&joint);
  const Object& object = *joint.object;
  // One that is switched on again takes hold where the bodies then are.
  if (object.get(props::physics_off)) return joint.rest.reset();
  if (!body.active() || (to != nullptr && !to->active())) return;
  if (!joint.rest || joint.rest->body != body.object->serial ||
      joint.rest->to != (to != nullptr ? to->object->serial : Serial::none)) {
    joint.rest = rest_of(object, body, to);
  }
  if (!joint.rest || (body.type != BodyType::dynamic && (to == nullptr || to->type != BodyType::dynamic))) return;
  joint.solver = make(object, *joint.rest, body, to);
  joint.break_force = object.get(props::break_force);
  tune_motor(joint);
  body.solver->SetAwake(true);
  if (to != nullptr) to->solver->SetAwake(true);
}

void tune_motor(Joint& joint) {
  if (joint.solver == nullptr) return;
  const Object& object = *joint.object;
  const double speed = object.get(props::motor_speed);
  const double force = object.get(props::motor_force);
  const auto turn = [&](auto& turning) {
    turning.EnableMotor(object.get(props::motor));
    turning.SetMotorSpeed(static_cast<float>(speed * degree * handedness(object)));
    turning.SetMaxMotorTorque(in_metres(force / metre));
  };
  if (joint.solver->GetType() == e_revoluteJoint) turn(static_cast<b2RevoluteJoint&>(*joint.solver));
  if (joint.solver->GetType() == e_wheelJoint) turn(static_cast<b2WheelJoint&>(*joint.solver));
  if (joint.solver->GetType() != e_prismaticJoint) return;
  auto& slider = static_cast<b2PrismaticJoint&>(*joint.solver);
  slider.EnableMotor(object.get(props::motor));
  slider.SetMotorSpeed(in_metres(speed));
  slider.SetMaxMotorForce(in_metres(force));
}

bool places_joint(std::string_view key) {
  return key == props::joint_type.key || key == props::joint_end.key || key == props::joint_axis.key;
}

}  // namespace troupe::physics
