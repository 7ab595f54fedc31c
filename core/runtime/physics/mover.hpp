// Sweeps a character's shapes through its scene, and finds what they run into.
#pragma once

#include "core/runtime/physics/space.hpp"

namespace troupe::physics {

struct Blow {
  /// The share of the motion that was free.
  double share = 0;
  Vec2 normal;
  Vec2 point;
  const Piece* own = nullptr;
  const Piece* other = nullptr;
};

/// It changes the origin of the body's frame, and nothing else.
class Mover {
 public:
  /// With a floor's cosine above 1, nothing is a floor.
  Mover(Body& body, Vec2 up, double floor_cosine);

  bool is_floor(Vec2 normal) const { return dot(normal, up_) >= floor_cosine_; }
  /// The first thing in the way, without moving. `past` is a body that does not count.
  std::optional<Blow> probe(Vec2 motion, const Body* past = nullptr) const;
  /// Moves as far as it can.
  std::optional<Blow> move(Vec2 motion, const Body* past = nullptr);
  /// Moves out of what it overlaps, by the shortest way. `velocity` tells whether it is jumping through a platform.
  void recover(Vec2 velocity);
  /// The one-way pieces within `distance`.
  std::vector<const Piece*> one_ways_near(double distance) const;

 private:
  std::vector<const Piece*> obstacles(const Box& area, const Piece& own) const;
  /// How far, and which way, `other` pushes a shape that overlaps it.
  std::optional<Gap> way_out(const Convex& shape, const Piece& other, Vec2 velocity) const;

  Body& body_;
  Vec2 up_;
  double floor_cosine_;
  std::vector<const Piece*> pieces_;
};

}  // namespace troupe::physics
