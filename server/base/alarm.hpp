// Calls a function once a time is up, on a thread of its own. This one is for Linux.
#pragma once

#include <functional>
#include <thread>

#include "server/base/descriptor.hpp"
#include "server/base/settings.hpp"

namespace troupe::server {

/// Unlike with Asio's timers, neither setting nor cancelling it wakes a thread. Safe from any thread.
class Alarm {
 public:
  explicit Alarm(std::function<void()> ring);
  ~Alarm();

  /// Replaces the time that was set before. `delay` is more than zero.
  void set(Duration delay) const;
  /// It may still ring, if its time was already up.
  void cancel() const;

 private:
  const Descriptor timer_;
  std::jthread thread_;
};

}  // namespace troupe::server
