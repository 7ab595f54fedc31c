// Tells the system that this thread will be busy for a while, so that other projects' edits need not wait behind it.
#pragma once

#include <cstddef>
#include <cstdint>

namespace troupe::server {

/// While it lives, the thread keeps its share of the processor, but gives way at once to any thread that wakes, of the
/// database too. That takes Linux 6.12; before, it only waits for its own turn when it wakes. These may nest.
class LongWork {
 public:
  static constexpr std::size_t unknown = SIZE_MAX;

  /// Does nothing for so few bytes that working on them is over in a moment.
  explicit LongWork(std::size_t bytes = unknown);
  LongWork(const LongWork&) = delete;
  LongWork& operator=(const LongWork&) = delete;
  ~LongWork();

  /// For the rest of this thread's life.
  static void always();

 private:
  bool began_ = false;
};

}  // namespace troupe::server
