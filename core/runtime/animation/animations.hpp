// Frame animations and timelines in a running game.
#pragma once

#include "core/runtime/system.hpp"

namespace troupe::runtime {

struct AnimationEnd {
  /// The sprite, or the object that a timeline was played on.
  Serial object = Serial::none;
  /// The `animation` or the `timeline`.
  RecordId animation;
  /// It has only finished a round, and goes on.
  bool repeats = false;
};

/// A sprite's clock starts when its `texture` becomes an animation, and runs at its `animationSpeed`. An `animator`
/// plays its timeline on its parent. Both follow the time scale and the pause.
class Animations : public System {
 public:
  explicit Animations(World& world);
  ~Animations() override;

  void step();

  /// Plays a timeline on `object`, or an animation on the first sprite among it and those under it. What is already
  /// playing there only takes the new speed, unless `restart`. A timeline with a speed below 0 starts at its end. Fails
  /// for any other asset, and where there is no sprite.
  Result<> play(Object& object, const RecordId& animation, double speed = 1, bool restart = false);
  /// Holds it where it is; `play` goes on from there. With no `animation`, all that plays on the object and its sprite.
  void pause(Object& object, const RecordId& animation = {});
  /// The same, but `play` starts it afresh. No end is reported.
  void stop(Object& object, const RecordId& animation = {});
  /// Neither paused nor at its end. With no `animation`, whether any is.
  bool playing(Object& object, const RecordId& animation = {}) const;

  /// What came to its end in the last `step`, in a fixed order.
  std::span<const AnimationEnd> ended() const;

  void added(std::span<Object* const> objects) override;
  void removed(std::span<Object* const> objects) override;
  void changed(Object& object, std::string_view key) override;
  void assets_changed(std::span<const RecordId> assets) override;
  std::optional<Json> value_of(const Object& object, std::string_view key) const override;
  void hash(StateHash& hash) const override;

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace troupe::runtime
