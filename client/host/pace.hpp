// Turns the time that passes into fixed steps.
#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "core/runtime/world.hpp"

namespace troupe::host {

class Pace {
 public:
  /// After a stall, the game makes up no more than this many steps' time, and lets the rest go.
  static constexpr double most_behind = 5;

  /// How many steps to take now. `now` is in seconds, on any clock.
  int due(double now) {
    const double passed = last_ ? std::clamp((now - *last_) / runtime::step_seconds, 0.0, most_behind) : 1 / speed;
    last_ = now;
    owed_ += passed * speed;
    const double steps = owed_ < early ? 0 : std::max(1.0, std::floor(owed_));
    owed_ -= steps;
    return static_cast<int>(steps);
  }
  /// The seconds from `now` until a step is due.
  double wait(double now) const {
    return last_ ? std::max(0.0, (1 - owed_) * runtime::step_seconds / speed - (now - *last_)) : 0;
  }
  /// The time until the next `due` does not count, and one step is due then.
  void rest() {
    last_.reset();
    owed_ = 0;
  }

  /// Steps come this many times as often. It changes nothing that happens in them.
  double speed = 1;

 private:
  /// A step may be taken this early. A 60 Hz screen then gets one in each frame, and not none and two by turns.
  static constexpr double early = 0.75;

  std::optional<double> last_;
  double owed_ = 0;
};

}  // namespace troupe::host
