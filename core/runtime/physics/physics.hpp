// The bodies, colliders, joints and solid tiles of a running game. Points and vectors are in the scene's pixels.
#pragma once

#include <memory>

#include "core/runtime/system.hpp"

namespace troupe::runtime {

/// One side of a contact, or what a query found.
struct Party {
  /// The body. For a collider with none, its parent, or itself at the top of a scene. For tiles, their layer.
  Serial body = Serial::none;
  /// The collider, or the tile layer.
  Serial collider = Serial::none;
  friend auto operator<=>(const Party&, const Party&) = default;
};

/// Two colliders that touch, or a sensor and what is in it. A tile layer counts as one collider.
struct Contact {
  enum class Phase : std::uint8_t { began, stays, ended };
  Phase phase = Phase::began;
  /// Once it has ended, either may be gone.
  Party self;
  Party other;
  Vec2 point;
  /// Of length 1, from `other` towards `self`: [0, -1] for something that stands on `other`.
  Vec2 normal;
  /// How hard they met, in kilograms times pixels a second. Zero for a sensor.
  double impulse = 0;
  bool sensor = false;

  /// The same, as `other` sees it.
  Contact flipped() const { return {phase, other, self, point, -normal, impulse, sensor}; }
};

struct Hit {
  Party what;
  Vec2 point;
  /// Of length 1, out of what was hit.
  Vec2 normal;
  /// From the start of a ray. Zero for what a character touched.
  double distance = 0;
  /// A tile's `surface`, or the name of a collider's material.
  std::string surface;
};

/// Which colliders a query finds. It never finds those of dying objects.
struct QueryFilter {
  /// With none, every layer.
  std::vector<std::string> layers;
  bool sensors = false;
  /// Leaves out the colliders under the body that this object is or is in; with no body, those under the object.
  const Object* except = nullptr;
};

/// What a character's last `move_and_slide` came to.
struct Slide {
  /// What is left of the velocity that it was given. It is also the body's `velocity` from then on.
  Vec2 velocity;
  bool on_floor = false;
  bool on_wall = false;
  bool on_ceiling = false;
  /// Each is good while its flag is set.
  Hit floor;
  Hit wall;
  /// All that it ran into or stands on, in order.
  std::vector<Hit> touched;
};

struct DebugLine {
  enum class Role : std::uint8_t { fixed, kinematic, awake, asleep, sensor, one_way, joint, contact, ray };
  Vec2 from;
  Vec2 to;
  Role role = Role::fixed;
};

/// A body's `velocity` and `spin` are ordinary keys, for `World::get` and `World::set`. Any numbers are safe here: what
/// is not finite does nothing, and what is too large is clamped.
class Physics final : public System {
 public:
  explicit Physics(World& world);
  ~Physics() override;

  void step();

  /// The body that `object` is or is in, else the first one directly under it, as in an instance; null if there is
  /// none. Every function below that takes a `body` finds it this way, and returns false or nothing without one.
  Object* body_of(Object& object) const;

  // These act on dynamic bodies. An impulse also changes a kinematic body's velocity, as for a knock-back.
  /// For the length of this step, in kilograms times pixels a second, each second. With no point, at its centre of
  /// mass.
  bool apply_force(Object& body, Vec2 force, std::optional<Vec2> at = {});
  /// Adds `impulse` divided by its mass to its velocity, at once.
  bool apply_impulse(Object& body, Vec2 impulse, std::optional<Vec2> at = {});
  /// Clockwise, for the length of this step, as a force times the pixels of its lever.
  bool apply_torque(Object& body, double torque);
  /// In kilograms, as set or as follows from its colliders.
  double mass(Object& body);

  /// The first thing on the way. It passes what it starts inside, and one-way platforms from behind.
  std::optional<Hit> ray(const RunningScene& scene, Vec2 from, Vec2 to, const QueryFilter& filter = {});
  /// What overlaps a circle, or with no radius holds a point, in the order of making.
  std::vector<Party> overlapping(const RunningScene& scene, Vec2 center, double radius, const QueryFilter& filter = {});
  std::vector<Party> overlapping(const RunningScene& scene, const Box& box, const QueryFilter& filter = {});

  /// Those that began or ended in the last `step`, each once, so look at `flipped` too. In the order of making.
  std::span<const Contact> contacts() const;
  /// What touches a collider, a tile layer, or any collider of a body now, with that as `self`.
  std::vector<Contact> touching(Object& object);

  /// Moves a kinematic body at once by `velocity` times `World::delta`, sliding along what it meets. It adds no
  /// gravity. From the first call the body is a character: it rides platforms, and only this moves it. `up` stands in
  /// for the body's own key. Null for what is no kinematic body. Good until the next call.
  const Slide* move_and_slide(Object& body, Vec2 velocity, std::optional<Vec2> up = {});
  /// Null until the body has moved and slid.
  const Slide* last_slide(Object& body) const;
  /// Lets a character or a dynamic body fall through the one-way platforms that it stands on. False if it is on none.
  bool drop_through(Object& body);

  /// The shapes, joints and contacts that reach into `area`, and the rays of the last step.
  std::vector<DebugLine> debug_lines(const RunningScene& scene, const Box& area);

  void added(std::span<Object* const> objects) override;
  void removed(std::span<Object* const> objects) override;
  void rehomed(std::span<Object* const> objects) override;
  void changed(Object& object, std::string_view key) override;
  void moved(Object& object) override;
  void assets_changed(std::span<const RecordId> assets) override;
  std::optional<Json> value_of(const Object& object, std::string_view key) const override;
  void hash(StateHash& hash) const override;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace troupe::runtime
