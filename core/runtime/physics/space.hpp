// One scene's Box2D world, and an index of its pieces at their exact places.
#pragma once

#include "core/runtime/physics/parts.hpp"

namespace troupe::physics {

class Space {
 public:
  explicit Space(const runtime::RunningScene& running);

  /// Makes the pieces of a patch known, once they are all there.
  void index(Patch& patch);
  void unindex(Patch& patch);
  /// Call when a body's frame has changed. The index catches up when it is next asked.
  void moved(Body& body);
  /// Has its touches looked at in this step.
  void stir(Body& body);
  /// Wakes and stirs what is in `area`, where something has come or gone.
  void disturb(const Box& area);
  /// Drops the bodies that were removed from its lists.
  void tidy();

  enum class Among : std::uint8_t { solids, sensors, all };
  /// The pieces that may reach into `area`, in the order of making.
  std::vector<const Piece*> near(const Box& area, Among among);
  /// `visit` returns the share of the line that is still of interest.
  void along(Vec2 from, Vec2 to, Among among, const std::function<double(const Piece&)>& visit);
  bool has_sensors() const { return sensor_count_ > 0; }

  const runtime::RunningScene& scene;
  b2World solver{{0, 0}};
  /// What joints to the scene hold on to.
  b2Body* ground;
  /// In the order of making. Those with no object are removed.
  std::vector<Body*> bodies;
  std::vector<Body*> stirred;
  std::vector<Collider*> tile_layers;
  std::vector<std::pair<Vec2, Vec2>> rays;
  std::vector<std::pair<Vec2, Vec2>> last_rays;
  /// The seconds of Box2D's last step.
  double last_seconds = 0;
  bool has_frozen = false;

 private:
  b2DynamicTree& tree_of(const Piece& piece) { return piece.collider->sensor ? sensors_ : solids_; }
  void catch_up(Among among);

  b2DynamicTree solids_;
  b2DynamicTree sensors_;
  std::size_t sensor_count_ = 0;
  std::uint64_t pieces_made_ = 0;
  /// Kept apart, since sensors are asked for after every step and most bodies have none.
  std::vector<Body*> unindexed_;
  std::vector<Body*> unindexed_sensors_;
};

}  // namespace troupe::physics
