// Which colliders touch. Box2D tells of those that push each other; sensors and kinematic bodies are searched for here.
#pragma once

#include "core/runtime/physics/space.hpp"

namespace troupe::physics {

/// Two colliders, the older one first, however many of their pieces touch.
struct Touch {
  runtime::Contact contact;
  /// Null for one that is removed.
  std::array<Collider*, 2> colliders{};
  /// Its place in the `touches` of each.
  std::array<std::size_t, 2> slots{};
  /// How many of Box2D's contacts stand for it.
  int held = 0;
  /// The last search found it.
  bool near = false;
  /// They met in this step, if only in passing.
  bool met = false;
  bool reported = false;
  bool listed = false;
};

/// Pairs of pieces in one scene that are near enough to be looked at. A heap on one spot has a pair for every two.
inline constexpr int most_pairs = 100'000;

class Touches final : public b2ContactListener, public b2ContactFilter {
 public:
  /// Notes that two colliders met in this step. `normal` leads from the second to the first.
  Touch& meet(Collider& first, Collider& second, Vec2 point, Vec2 normal, double impulse);
  /// Brings the touches of the stirred bodies up to date.
  void search(Space& space);
  /// Ends the step, with what began and ended in it.
  void report();
  /// Call once its fixtures are gone.
  void forget(Collider& collider);

  std::span<const runtime::Contact> events() const { return events_; }
  /// As `collider` sees them, with points and normals as they are now.
  void list(const Collider& collider, std::vector<runtime::Contact>& contacts) const;
  /// Lets a dynamic body go from the one-way pieces that hold it, and returns whether there were any.
  bool release(Body& body);

  /// Notes whether Box2D, which lists every pair before it asks about any, would find too many in its next step.
  void count_ahead(Space& space);
  /// One of the colliders with which `most_pairs` was passed, after which no more pairs are made; else null.
  const runtime::Object* crowded() const { return crowded_; }

  bool ShouldCollide(b2Fixture* first, b2Fixture* second) override;
  void BeginContact(b2Contact* contact) override;
  void EndContact(b2Contact* contact) override;
  void PreSolve(b2Contact* contact, const b2Manifold* before) override;
  void PostSolve(b2Contact* contact, const b2ContactImpulse* impulse) override;

 private:
  using Key = std::pair<Serial, Serial>;
  struct KeyHash {
    std::size_t operator()(const Key& key) const {
      return std::to_underlying(key.first) * 0x9E3779B97F4A7C15U + std::to_underlying(key.second);
    }
  };

  Touch* find(const Collider& first, const Collider& second);
  void note(Touch& touch);
  void set_near(Touch& touch, bool near);
  void hold(b2Contact& contact);
  void let_go(b2Contact& contact);
  bool one_way_holds(b2Contact& contact);
  void search(const Piece& piece, Space& space);
  void examine(const Piece& piece, const Convex& shape, const Piece& other);

  std::unordered_map<Key, Touch, KeyHash> touches_;
  /// Those that may have begun or ended.
  std::vector<Touch*> noted_;
  std::vector<runtime::Contact> events_;
  /// The contacts with one-way pieces that hold a body, or with false, that it is dropping through.
  std::unordered_map<const b2Contact*, bool> one_ways_;
  std::uint64_t step_ = 1;
  const runtime::Object* crowded_ = nullptr;
};

}  // namespace troupe::physics
