// Allows a burst of things at once, and then an even rate.
#pragma once

#include <algorithm>

#include "server/base/settings.hpp"

namespace troupe::server {

class RateLimit {
 public:
  /// `burst` is how far ahead of the even rate it may get.
  RateLimit(unsigned per_second, Duration burst)
      : interval_(Duration(std::chrono::seconds(1)) / per_second), burst_(burst) {}

  /// Counts one, and returns how long to wait to stay within the limit.
  Duration count(Time now) {
    caught_up_ = std::max(caught_up_, now) + interval_;
    return std::max(caught_up_ - now - burst_, Duration::zero());
  }
  /// Whether one more would not have to wait.
  bool allows(Time now) const { return caught_up_ + interval_ <= now + burst_; }

 private:
  Duration interval_;
  Duration burst_;
  /// When those so far would all have passed at the even rate.
  Time caught_up_;
};

}  // namespace troupe::server
