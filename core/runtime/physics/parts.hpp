// What physics keeps about each body, collider and joint. Private to this folder, as Box2D is.
#pragma once

#include <box2d/box2d.h>

#include <map>
#include <numbers>

#include "core/runtime/physics/figure.hpp"
#include "core/runtime/physics/physics.hpp"
#include "core/tiles/autotile.hpp"

namespace troupe::physics {

using runtime::Object;
using runtime::Serial;

inline constexpr double metre = 100;
inline constexpr double degree = std::numbers::pi / 180;
/// Box2D's shapes come to rest this deep in each other, so each is given to it larger by half of that. What the game
/// sees then touches exactly, which matters where a pixel is large.
inline constexpr double resting_depth = b2_linearSlop * metre;
/// Box2D adds a skin to each polygon, so that much less is given to it.
inline constexpr double polygon_inset = b2_polygonRadius * metre - resting_depth / 2;
/// A body that is placed further than this in one step has jumped there, rather than travelled.
inline constexpr double longest_stride = 64;
/// A one-way side blocks along normals whose cosine with it is above this.
inline constexpr double least_facing = 0.25;

inline b2Vec2 in_metres(Vec2 v) { return {static_cast<float>(v.x / metre), static_cast<float>(v.y / metre)}; }
inline float in_metres(double pixels) { return static_cast<float>(pixels / metre); }
inline b2Vec2 as_floats(Vec2 v) { return {static_cast<float>(v.x), static_cast<float>(v.y)}; }
inline Vec2 in_pixels(b2Vec2 v) { return {v.x * metre, v.y * metre}; }
inline bool in_reach(Vec2 v) { return std::abs(v.x) <= reach && std::abs(v.y) <= reach; }
/// But for the noise of arithmetic.
inline bool is_same(const Transform& a, const Transform& b) {
  const auto close = [](Vec2 one, Vec2 other) { return dot(one - other, one - other) <= 1e-10 * dot(one, one); };
  return close(a.x, b.x) && close(a.y, b.y) && length(a.origin - b.origin) <= 1e-4;
}

struct Body;
struct Collider;
struct Joint;
struct Touch;
class Space;

struct Material {
  double friction = 0;
  double bounce = 0;
  double density = 0;
  std::string name;
};

/// One convex part of a collider, or one side of a tile outline, in its body's frame.
struct Piece {
  Convex shape;
  Collider* collider = nullptr;
  /// For the side of a solid, which has nothing behind it: the way that it faces.
  Vec2 face;
  /// For a one-way piece, the side that blocks.
  Vec2 one_way;
  const Material* material = nullptr;
  /// In the order of making, which decides ties.
  std::uint64_t number = 0;
  int proxy = b2_nullNode;

  Body& body() const;
  Convex in_scene() const;
  runtime::Hit hit(Vec2 point, Vec2 normal) const;
};

/// Pieces that are made and dropped together: all those of a collider, or those of a square of tiles.
struct Patch {
  /// Box2D and the Space point at these.
  std::vector<Piece> pieces;
  std::vector<b2Fixture*> fixtures;
  /// Tiles have their own, since taking a fixture from a body costs as much as all that it has.
  b2Body* solver = nullptr;
  /// In the body's frame.
  Box bounds;
  /// Tells whether a square of tiles has come out the same.
  std::string digest;
};

struct TileCells {
  std::optional<TileReader> reader;
  std::uint64_t grid = 0;
  std::unordered_map<Cell, std::uint64_t> revisions;
};

/// A collider or a tile layer.
struct Collider {
  Object* object = nullptr;
  Body* body = nullptr;
  runtime::Party party;
  bool sensor = false;
  std::string layer;
  std::vector<std::string> mask;
  std::vector<std::string> ignores;
  /// By surface; its own is under the empty name.
  std::map<std::string, Material, std::less<>> materials;
  /// From its figure or its cells to its body's frame.
  Transform placement;
  std::map<Cell, Patch> patches;
  std::unique_ptr<TileCells> tiles;
  /// Whose outline it takes.
  Object* sprite = nullptr;

  std::vector<Touch*> touches;
  /// How many of those Box2D does not know of.
  std::size_t near_touches = 0;
  /// The last step in which a contact of its began, and so wants to know its impulse.
  std::uint64_t struck_in = 0;

  enum class Staleness : std::uint8_t { none, placement, cells, all };
  Staleness stale = Staleness::none;

  bool lets(const Collider& other) const {
    return (mask.empty() || std::ranges::contains(mask, other.layer)) && !std::ranges::contains(ignores, other.layer);
  }
  bool meets(const Collider& other) const;
};

struct Character {
  runtime::Slide slide;
  Vec2 up;
  /// What it stands on: a point of that body's frame, and where that was in the scene when it last rode along.
  Serial platform = Serial::none;
  Vec2 foothold;
  Vec2 foothold_was;
  Vec2 platform_velocity;
  /// The numbers of the one-way pieces that it is dropping through, and the game's time at which it is done.
  std::vector<std::uint64_t> dropping;
  double dropping_until = 0;
};

/// In the order of the choices of `type`.
enum class BodyType : std::uint8_t { fixed, kinematic, dynamic };

/// A body, or what stands in for one under a tile layer or a collider that has none.
struct Body {
  /// Null once it is removed.
  Object* object = nullptr;
  Space* space = nullptr;
  b2Body* solver = nullptr;
  BodyType type = BodyType::fixed;
  bool stands_in = false;
  bool disabled = false;
  /// Too far out, or scaled to nothing.
  bool lost = false;
  /// Has been moved, whatever its type.
  bool wanders = false;
  /// A dynamic body that the pause holds still while others go on.
  bool frozen = false;

  /// Where it is in the scene, only turned and moved, and that turn in radians.
  Transform frame;
  double angle = 0;
  /// From the object's own coordinates to `frame`: its scale and any mirroring, with those of its parents.
  Transform form;
  Transform parent;
  Transform into_parent;
  /// Where Box2D had it when `frame` was last brought up to date.
  b2Vec2 solved_position{0, 0};
  float solved_angle = 0;
  /// How far it has come since the last search for touches, jumps aside.
  Vec2 travel;

  /// Box2D has these while the body is dynamic and not frozen.
  Vec2 velocity;
  double spin = 0;
  double mass = 1;
  /// Its inertia about its centre of mass, for each kilogram.
  double spread = 1;
  /// Of its thinnest collider.
  double thickness = 0;

  std::vector<Collider*> colliders;
  std::vector<Joint*> joints;
  /// The nearest body above it, and those that it is that for.
  Body* carrier = nullptr;
  std::vector<Body*> riders;
  std::unique_ptr<Character> character;

  bool pose_stale = false;
  bool mass_stale = false;
  /// It is in the Space's list of that name.
  bool unindexed = false;
  bool stirred = false;
  /// Box2D is to take it to `frame` in the next step, pushing what is in the way; and did so in the last one.
  bool to_drive = false;
  bool driven = false;

  bool active() const { return !disabled && !lost; }
  bool solved() const { return type == BodyType::dynamic && !frozen; }
  bool stands_still() const { return type == BodyType::fixed && !wanders; }
  Vec2 into_frame(Vec2 point) const { return {dot(point - frame.origin, frame.x), dot(point - frame.origin, frame.y)}; }
  template <class Visit>
  void for_each_solver(Visit visit) const {
    visit(*solver);
    if (!stands_in || colliders.empty()) return;
    for (const auto& entry : colliders.front()->patches) {
      if (entry.second.solver != nullptr) visit(*entry.second.solver);
    }
  }
};

struct Joint {
  Object* object = nullptr;
  /// Both are null while it holds nothing, and `to` also where that is the scene.
  Body* body = nullptr;
  Body* to = nullptr;
  b2Joint* solver = nullptr;

  /// How it was placed, in the own coordinates of its bodies, so that it is the same after they have moved or been
  /// scaled. For the scene, those of the body's parent stand in.
  struct Rest {
    Serial body = Serial::none;
    Serial to = Serial::none;
    Pose pose;
    Vec2 on_body;
    Vec2 on_other;
    /// In the other's coordinates: the axis, the body's own x axis, and the way from one end to the other.
    Vec2 axis;
    Vec2 heading;
    Vec2 span;
  };
  std::optional<Rest> rest;
  double break_force = 0;
  bool stale = false;
};

inline Body& Piece::body() const { return *collider->body; }
inline Convex Piece::in_scene() const { return shape.placed(body().frame); }
inline runtime::Hit Piece::hit(Vec2 point, Vec2 normal) const {
  return {.what = collider->party, .point = point, .normal = normal, .surface = material->name};
}

inline bool Collider::meets(const Collider& other) const {
  const auto is_part_of = [](const Body& part, const Body& whole) { return part.stands_in && part.carrier == &whole; };
  return body != other.body && party.body != other.party.body && !is_part_of(*body, *other.body) &&
         !is_part_of(*other.body, *body) && lets(other) && other.lets(*this);
}

/// One over its inertia, in pixels; zero for a body that forces do not turn.
inline double turn_yield(const Body& body) {
  return body.solved() && !body.solver->IsFixedRotation() ? 1 / (body.mass * body.spread) : 0;
}

inline Piece& piece_of(b2Fixture& fixture) {
  return *reinterpret_cast<Piece*>(fixture.GetUserData().pointer);  // NOLINT(performance-no-int-to-ptr)
}

}  // namespace troupe::physics
