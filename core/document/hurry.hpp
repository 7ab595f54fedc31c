// Lets a large project be read on several cores. A server does without, since its other projects need them.
#pragma once

#include <algorithm>
#include <thread>
#include <utility>

namespace troupe {

/// Holds for this thread, while it lives.
class Hurry {
 public:
  Hurry() : before_(std::exchange(own_threads(), std::clamp(std::thread::hardware_concurrency(), 1U, 4U))) {}
  Hurry(const Hurry&) = delete;
  Hurry& operator=(const Hurry&) = delete;
  ~Hurry() { own_threads() = before_; }

  /// How many may share this thread's work, with itself.
  static unsigned threads() { return own_threads(); }

 private:
  static unsigned& own_threads() {
    thread_local unsigned count = 1;
    return count;
  }

  unsigned before_;
};

}  // namespace troupe
