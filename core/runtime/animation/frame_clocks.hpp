// The clock of each sprite that shows an animation. Private to Animations.
#pragma once

#include "core/runtime/animation/animations.hpp"
#include "core/scene/pictures.hpp"

namespace troupe::runtime {

class FrameClocks {
 public:
  struct Clock {
    Object* sprite = nullptr;
    RecordId animation;
    std::shared_ptr<const Reel> reel;
    double milliseconds = 0;
    double speed = 1;
    bool paused = false;
    /// It is over, or was stopped: `play` starts it afresh.
    bool spent = false;
    std::optional<std::size_t> shown;
  };

  explicit FrameClocks(World& world) : world_(world) {}

  /// Starts its clock for the texture that it has now, or takes the clock away if that is no animation.
  void start(Object& sprite);
  void remove(const Object& sprite) { clocks_.erase(sprite.serial); }
  Clock* find(const Object& sprite);
  void read_again();
  void step(std::vector<AnimationEnd>& ended);
  void hash(StateHash& hash) const;

 private:
  std::shared_ptr<const Reel> reel(const RecordId& animation);
  void show(Clock& clock);

  World& world_;
  std::map<Serial, Clock> clocks_;
  std::unordered_map<RecordId, std::shared_ptr<const Reel>> reels_;
};

}  // namespace troupe::runtime
