// Calls a function at a steady rate, on threads of its own. This one is for Linux.
#pragma once

#include <functional>
#include <memory>

#include "server/base/settings.hpp"

namespace troupe::server {

/// One thread takes every tick, which keeps its caches warm. A second takes those that come while the first is busy,
/// and otherwise never wakes. It begins paused.
class Ticker {
 public:
  explicit Ticker(std::function<void()> tick);
  ~Ticker();

  /// From the next multiple of the period on, whether it was paused or had another.
  void resume(Duration period);
  /// A tick that is already due may still come.
  void pause();
  /// Waits for the ticks that are running, and starts no more.
  void stop();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace troupe::server
