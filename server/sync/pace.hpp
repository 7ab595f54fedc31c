// Whether a project's messages come so fast that they are better taken together, once a beat.
#pragma once

#include <optional>

#include "server/base/settings.hpp"

namespace troupe::server {

/// Counts things in spans of 16 beats.
class Tally {
 public:
  /// Starts a new span if this one is over, and then returns its count.
  std::optional<unsigned> roll(Time now, Duration beat);
  void add(unsigned count) { count_ += count; }
  /// Of this span or the one before, whichever has more.
  unsigned recent() const { return std::max(count_, last_); }

 private:
  Time start_;
  unsigned count_ = 0;
  unsigned last_ = 0;
};

/// Waiting for the beat saves nothing unless something else shares its commit. So a project streams from two messages
/// a beat, or, on a crowded server, from one in three beats.
constexpr bool streams(unsigned recent, bool crowded, bool streamed) {
  const unsigned least = crowded ? 5 : 32;
  return recent >= (streamed ? (least + 1) / 2 : least);
}

/// By the messages of all projects in one span.
constexpr bool is_crowded(unsigned recent) { return recent >= 64; }

}  // namespace troupe::server
