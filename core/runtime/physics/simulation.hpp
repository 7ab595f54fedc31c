// Keeps bodies, colliders and joints in step with a World's objects, and moves them on.
#pragma once

#include "core/runtime/physics/touches.hpp"
#include "core/runtime/world.hpp"

namespace troupe::physics {

/// Changes are only noted as they come, and `flush` carries them out, so that setting ten keys builds a shape once.
class Simulation {
 public:
  explicit Simulation(runtime::World& game) : world(game) {}

  // In simulation.cpp
  void add(std::span<Object* const> objects);
  void remove(std::span<Object* const> objects);
  void rehome(std::span<Object* const> objects);
  void changed(Object& object, std::string_view key);
  void moved(const Object& object);
  void assets_changed(std::span<const RecordId> assets);
  /// Call before anything is asked of the shapes.
  void flush();

  Body* body(Serial serial) const { return find(bodies_, serial); }
  Collider* collider(Serial serial) const { return find(colliders_, serial); }
  /// Null for a scene with nothing of physics in it.
  Space* space(const runtime::RunningScene& scene) const;
  const std::map<Serial, std::unique_ptr<Space>>& spaces() const { return spaces_; }
  const std::map<Serial, Joint>& joints() const { return joints_; }

  // In motion.cpp
  void step();
  /// Gives its object the pose of its frame, and takes along the bodies under it.
  void settle(Body& body);
  /// Makes Box2D's body jump to its frame.
  static void jump(Body& body);

  runtime::World& world;
  Touches touches;

 private:
  template <class Part>
  using BySerial = std::unordered_map<Serial, std::unique_ptr<Part>>;
  template <class Part>
  static Part* find(const BySerial<Part>& parts, Serial serial) {
    const auto found = parts.find(serial);
    return found != parts.end() ? found->second.get() : nullptr;
  }

  Body* body_above(const Object& object) const;
  Body& add_body(Object& object);
  void add_collider(Object& object);
  void remove_body(Serial serial);
  void remove_collider(Serial serial);
  void configure(Body& body);
  void mark(Collider& collider, Collider::Staleness staleness);
  void mark(Joint& joint);
  void mark_mass(Body& body);
  void mark_parts(Body& body, Collider::Staleness staleness);
  void refresh(Collider& collider);
  void take_sprite(Collider& collider, Object* sprite);
  void build_joints();
  /// Looks again for what colliders and joints lacked, and frees what was removed.
  void catch_up();

  void read_pose(Body& body, bool first = false);
  void set_lost(Body& body, bool lost);
  void advance(Space& space);
  bool freeze(Space& space);
  static void prepare(Body& body, double seconds, double each);
  void take_solution(Body& body);
  void break_joints(const Space& space);

  Tilesets tilesets_;
  std::map<Serial, std::unique_ptr<Space>> spaces_;
  BySerial<Body> bodies_;
  BySerial<Collider> colliders_;
  std::map<Serial, Joint> joints_;
  /// The colliders that take each sprite's outline; under `none`, those that have no sprite.
  std::set<std::pair<Serial, Serial>> outlined_;

  std::vector<Serial> stale_poses_;
  std::vector<Serial> stale_colliders_;
  std::vector<Serial> stale_masses_;
  std::vector<Serial> stale_joints_;
  bool objects_came_ = false;
  /// Kept until the Spaces have dropped them from their lists.
  std::vector<std::unique_ptr<Body>> removed_;
};

// Whoever has them, Box2D or the Body. In pixels and degrees a second.
Vec2 velocity_of(const Body& body);
double spin_of(const Body& body);
void set_velocity(Body& body, Vec2 velocity);
void set_spin(Body& body, double spin);

}  // namespace troupe::physics
