// One timeline playing on one object. Private to Animations.
#pragma once

#include "core/runtime/animation/timeline.hpp"
#include "core/runtime/object.hpp"

namespace troupe::runtime {

class World;

class Playhead {
 public:
  Playhead(RecordId id, std::shared_ptr<const Timeline> timeline, double speed, double elapsed = 0);

  const RecordId& id() const { return id_; }
  double elapsed() const { return elapsed_; }
  double time() const { return timeline_ != nullptr ? timeline_->time_at(elapsed_) : 0; }
  bool finished() const { return finished_; }

  /// Takes the timeline as an edit has left it; null while it is deleted.
  void replace(std::shared_ptr<const Timeline> timeline);
  void seek(double elapsed);
  /// To the start, or for a speed below 0 to the end.
  void rewind(double speed);
  /// Once it has finished: runs back from there if `speed` leads that way, and else starts again.
  void resume(double speed);

  enum class Passed : std::uint8_t { nothing, round, end };
  Passed advance(double seconds);
  /// Sets each track's property. A track that cannot is named in the log, once.
  void apply(World& world, Object& subject);

 private:
  struct Bound {
    Serial target = Serial::none;
    /// For a relative track: the value that it adds to, and what that came to last. Others' changes go into the first.
    Json base;
    Json written;
    /// The key and the round that were last applied.
    std::optional<std::pair<std::size_t, double>> applied;
    bool reported = false;
  };
  Result<> apply(World& world, Object& subject, const Track& track, Bound& bound) const;

  RecordId id_;
  std::shared_ptr<const Timeline> timeline_;
  /// One for each track.
  std::vector<Bound> bound_;
  double elapsed_ = 0;
  bool finished_ = false;
};

}  // namespace troupe::runtime
