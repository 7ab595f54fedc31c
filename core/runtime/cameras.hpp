// The cameras of a running game: following, bounds, and where each one's picture lies on the screen.
#pragma once

#include "core/runtime/system.hpp"

namespace troupe::runtime {

/// One picture of a scene on the game's screen.
struct Shot {
  /// Null for a scene with no visible camera, which is seen from 0,0 at one pixel a unit.
  const Object* camera = nullptr;
  Box area;
  /// From the scene to the screen.
  Transform to_screen;
};

class Cameras : public System {
 public:
  explicit Cameras(World& world) : world_(world) {}

  void step();
  void added(std::span<Object* const> objects) override;
  void removed(std::span<Object* const> objects) override;

 private:
  friend std::vector<Shot> shots_of(const World& world, const RunningScene& scene);
  friend void shake(World& world, const Object& camera, double strength, double seconds);
  struct Rig {
    Object* camera = nullptr;
    double shake_strength = 0;
    double shake_seconds = 0;
    double shake_left = 0;
  };
  void follow(Object& camera, bool at_once);

  World& world_;
  std::vector<Rig> rigs_;
};

/// From back to front; at least one.
std::vector<Shot> shots_of(const World& world, const RunningScene& scene);

/// Shakes a camera's picture by up to `strength` pixels, dying down over `seconds`.
void shake(World& world, const Object& camera, double strength, double seconds);

}  // namespace troupe::runtime
