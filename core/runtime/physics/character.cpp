#include "core/runtime/physics/character.hpp"

#include "core/runtime/physics/mover.hpp"
#include "core/schema/physics_properties.hpp"

namespace troupe::physics {
namespace {

constexpr int most_slides = 8;
constexpr double noise = 1e-9;
/// A floor this near counts as underfoot.
constexpr double underfoot = 0.05;
/// It always walks up a lip this high, such as that between two crates.
constexpr double least_step = 0.75;
constexpr double dropping_seconds = 0.25;

/// `v` without what of it goes against `normal`.
Vec2 clipped(Vec2 v, Vec2 normal) { return v - normal * std::min(dot(v, normal), 0.0); }

/// One over the mass that a push at `point` along `direction` meets.
double yield_of(const Body& body, Vec2 point, Vec2 direction) {
  const double lever = cross(point - in_pixels(body.solver->GetWorldCenter()), direction);
  return 1 / body.mass + lever * lever * turn_yield(body);
}

/// One move of a character.
class Walk {
 public:
  Walk(Simulation& simulation, Body& body)
      : simulation_(simulation),
        body_(body),
        character_(*body.character),
        slide_(character_.slide),
        up_(character_.up),
        side_(perpendicular(up_)),
        seconds_(simulation.world.delta()),
        start_(body.frame.origin),
        mover_(body, up_, std::cos(body.object->get(props::max_slope) * degree) - 1e-6) {
    if (simulation.world.time() >= character_.dropping_until) character_.dropping.clear();
  }

  void follow_platform() {
    const Body* platform = simulation_.body(character_.platform);
    if (platform == nullptr) return;
    const Vec2 foothold = platform->frame.point(character_.foothold);
    Vec2 motion = foothold - std::exchange(character_.foothold_was, foothold);
    if (motion == Vec2{} || length(motion) > longest_stride) return;
    if (seconds_ > 0) character_.platform_velocity = motion / seconds_;
    for (int i = 0; i < most_slides / 2; ++i) {
      const auto blow = mover_.move(motion, platform);
      if (!blow) break;
      motion = clipped(motion * (1 - blow->share), blow->normal);
    }
  }

  void recover() { mover_.recover(body_.velocity); }

  void go(Vec2 velocity) {
    const bool stood = slide_.on_floor;
    const Vec2 old_floor = slide_.floor.normal;
    slide_ = {.velocity = velocity};
    if (up_ == Vec2{}) {
      character_.platform = Serial::none;
      return glide(velocity * seconds_);
    }
    const double rise = dot(velocity, up_);
    if (stood && rise <= noise && mover_.is_floor(old_floor)) {
      walk(dot(velocity, side_) * seconds_, old_floor, -rise * seconds_);
    } else {
      fly(velocity * seconds_);
      if (!slide_.on_floor && rise <= noise) snap(underfoot);
    }
    if (slide_.on_floor) return;
    // It keeps the speed of the platform that it leaves, but is not thrown down by one that sinks.
    if (stood) slide_.velocity = slide_.velocity + clipped(character_.platform_velocity, up_);
    character_.platform = Serial::none;
    character_.platform_velocity = {};
  }

  void finish() {
    if (!in_reach(body_.frame.origin)) body_.frame.origin = start_;
    body_.frame.origin = {tidy_position(body_.frame.origin.x), tidy_position(body_.frame.origin.y)};
    if (body_.frame.origin == start_) return;
    body_.travel = body_.travel + (body_.frame.origin - start_);
    Simulation::jump(body_);
    simulation_.settle(body_);
  }

 private:
  /// Takes off the noise of arithmetic, so that it stands at 84 rather than just beside it.
  static double tidy_position(double value) { return std::abs(tidy(value) - value) < noise ? tidy(value) : value; }

  /// As seen from above.
  void glide(Vec2 motion) {
    Vec2 last_normal;
    for (int i = 0; i < most_slides; ++i) {
      const auto blow = mover_.move(motion);
      if (!blow) return;
      meet_wall(*blow);
      stop_against(*blow, blow->normal);
      motion = clipped(motion * (1 - blow->share), blow->normal);
      if (dot(motion, std::exchange(last_normal, blow->normal)) < -noise) {
        slide_.velocity = {};
        return;
      }
    }
  }

  /// Goes `distance` along the ground, at the same speed up and down a slope, and then finds the ground again.
  void walk(double distance, Vec2 floor, double fall) {
    const double whole = distance;
    for (int i = 0; i < most_slides && std::abs(distance) > noise; ++i) {
      const auto blow = mover_.move(perpendicular(floor) * distance);
      if (!blow) break;
      distance *= 1 - blow->share;
      if (mover_.is_floor(blow->normal)) {
        floor = blow->normal;
        touch(*blow, 0);
      } else if (step_up(distance)) {
        floor = up_;
        break;
      } else {
        meet_wall(*blow);
        stop_against(*blow, side_ * (distance > 0 ? -1 : 1));
        break;
      }
    }
    // Over a crest it has gone on upwards while the ground fell away, by as much as the two slopes say.
    const auto steepness = [&](Vec2 normal) { return dot(normal, side_) * whole / dot(normal, up_); };
    const double reach_down = body_.object->get(props::floor_snap);
    if (reach_down > 0) {
      const double overshoot = std::max(-steepness(floor), 0.0);
      const double furthest = reach_down + overshoot + std::abs(whole) * 4;
      const auto below = mover_.probe(-up_ * furthest);
      if (below && mover_.is_floor(below->normal) &&
          below->share * furthest <= reach_down + overshoot + std::max(steepness(below->normal), 0.0) + graze) {
        body_.frame.origin = body_.frame.origin - up_ * (below->share * furthest);
        return land(*below);
      }
    }
    if (!snap(underfoot)) fly(-up_ * fall);
  }

  bool step_up(double distance) {
    const double height = std::max(body_.object->get(props::step_height), least_step) + 2 * graze;
    const Vec2 from = body_.frame.origin;
    const double sign = distance > 0 ? 1 : -1;
    // Round feet must get some way over the edge before it is a floor to them.
    for (const double least : {4 * graze, height / 2, height}) {
      mover_.move(up_ * height);
      const Vec2 raised = body_.frame.origin;
      mover_.move(side_ * (sign * std::max(std::abs(distance), least)));
      const bool advanced = length(body_.frame.origin - raised) > 2 * graze;
      const auto below = mover_.move(from - raised);
      if (advanced && below && mover_.is_floor(below->normal)) return true;
      body_.frame.origin = from;
      if (!advanced || height < 1) break;
    }
    return false;
  }

  void fly(Vec2 motion) {
    double last_lean = 0;
    for (int i = 0; i < most_slides && length(motion) > noise; ++i) {
      const auto blow = mover_.move(motion);
      if (!blow) return;
      motion = motion * (1 - blow->share);
      const Vec2 normal = blow->normal;
      const double lean = dot(normal, side_);
      const bool steep = dot(normal, up_) > graze;
      if (mover_.is_floor(normal)) {
        land(*blow);
        // It does not slide down a slope that it can stand on.
        if (dot(motion, up_) <= 0) return walk_on(dot(motion, side_), normal);
        motion = clipped(motion, normal);
      } else if (steep && lean * last_lean < 0 && dot(motion, up_) < 0) {
        // Wedged between two steep slopes, it stands, or it could never jump out.
        Blow wedge = *blow;
        wedge.normal = up_;
        return land(wedge);
      } else if (steep) {
        // Pressing against a steep slope neither climbs it nor slows the fall.
        const Vec2 away = side_ * (lean > 0 ? 1 : -1);
        meet_wall(*blow);
        stop_against(*blow, away);
        motion = clipped(clipped(motion, away), normal);
        last_lean = lean;
      } else {
        if (mover_.is_floor(-normal)) {
          slide_.on_ceiling = true;
        } else {
          meet_wall(*blow);
        }
        stop_against(*blow, normal);
        motion = clipped(motion, normal);
      }
    }
  }

  /// What is left of the move in which it landed.
  void walk_on(double distance, Vec2 floor) {
    if (std::abs(distance) <= noise || std::exchange(landed_, true)) return;
    slide_.on_floor = false;
    walk(distance, floor, 0);
  }

  bool snap(double distance) {
    const auto below = mover_.probe(-up_ * distance);
    if (!below || !mover_.is_floor(below->normal)) return false;
    body_.frame.origin = body_.frame.origin - up_ * (below->share * distance);
    land(*below);
    return true;
  }

  void land(const Blow& blow) {
    Body& platform = blow.other->body();
    const double fall = std::max(-dot(slide_.velocity, up_), 0.0);
    double impulse = fall * body_.mass;
    if (platform.solved() && fall > 0) {
      // Its weight tips a seesaw, but never makes what it stands on fall faster than it would itself.
      const double yield = yield_of(platform, blow.point, up_);
      const bool rode = character_.platform == platform.object->serial;
      impulse = rode ? std::min(impulse, fall / yield) : fall / (yield + 1 / body_.mass);
      platform.solver->ApplyLinearImpulse(in_metres(-up_ * impulse), in_metres(blow.point), true);
    }
    slide_.velocity = clipped(slide_.velocity, up_);
    slide_.on_floor = true;
    slide_.floor = blow.other->hit(blow.point, blow.normal);
    character_.platform = platform.object->serial;
    character_.foothold = platform.into_frame(blow.point);
    character_.foothold_was = platform.frame.point(character_.foothold);
    touch(blow, impulse);
  }

  void meet_wall(const Blow& blow) {
    slide_.on_wall = true;
    slide_.wall = blow.other->hit(blow.point, blow.normal);
  }

  /// Takes from the velocity what goes against `normal`, or as much of it as a dynamic body does not give way to.
  void stop_against(const Blow& blow, Vec2 normal) {
    const double speed = std::max(-dot(slide_.velocity, normal), 0.0);
    double kept = 0;
    double impulse = speed * body_.mass;
    if (const Body& other = blow.other->body(); other.solved()) {
      b2Body& solver = *other.solver;
      const double yield = yield_of(other, blow.point, normal);
      const double fleeing = -dot(in_pixels(solver.GetLinearVelocityFromWorldPoint(in_metres(blow.point))), normal);
      impulse = std::clamp((speed - fleeing) / yield, 0.0, body_.object->get(props::push_force) * seconds_);
      if (impulse > 0) solver.ApplyLinearImpulse(in_metres(-normal * impulse), in_metres(blow.point), true);
      kept = std::clamp(fleeing + impulse * yield, 0.0, speed);
    }
    slide_.velocity = slide_.velocity + normal * (speed - kept);
    touch(blow, impulse);
  }

  void touch(const Blow& blow, double impulse) {
    const runtime::Hit hit = blow.other->hit(blow.point, blow.normal);
    const auto is_same_hit = [&](const runtime::Hit& old) { return old.what == hit.what && old.normal == hit.normal; };
    if (std::ranges::none_of(slide_.touched, is_same_hit)) slide_.touched.push_back(hit);
    simulation_.touches.meet(*blow.own->collider, *blow.other->collider, blow.point, blow.normal, impulse);
  }

  Simulation& simulation_;
  Body& body_;
  Character& character_;
  runtime::Slide& slide_;
  Vec2 up_;
  /// To the right, when up is up.
  Vec2 side_;
  double seconds_;
  Vec2 start_;
  Mover mover_;
  bool landed_ = false;
};

}  // namespace

void move_and_slide(Simulation& simulation, Body& body, Vec2 velocity, Vec2 up) {
  Character& character = *body.character;
  set_velocity(body, velocity);
  character.up = up;
  character.slide.velocity = body.velocity;
  if (!body.active()) character.slide = {.velocity = body.velocity};
  if (!body.active() || simulation.world.delta() == 0) return;
  Walk walk(simulation, body);
  walk.follow_platform();
  walk.recover();
  walk.go(body.velocity);
  walk.finish();
  set_velocity(body, character.slide.velocity);
}

void ride(Simulation& simulation, Body& body) {
  body.character->platform_velocity = {};
  Walk walk(simulation, body);
  walk.follow_platform();
  walk.recover();
  walk.finish();
}

bool drop_through(Simulation& simulation, Body& body) {
  Character& character = *body.character;
  const Mover mover(body, character.up, 0);
  const auto below = character.slide.on_floor ? mover.probe(-character.up) : std::nullopt;
  if (!below || below->other->one_way == Vec2{}) return false;
  for (const Piece* piece : mover.one_ways_near(4)) character.dropping.push_back(piece->number);
  character.dropping_until = simulation.world.time() + dropping_seconds;
  character.slide.on_floor = false;
  character.platform = Serial::none;
  return true;
}

}  // namespace troupe::physics
