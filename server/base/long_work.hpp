// Tells the system that this thread may be busy for a while, so that other projects' edits need not wait behind it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

namespace troupe::server {

/// While it lives, the thread keeps its share of the processor, but gives way at once to any thread that wakes, of the
/// database too. That takes Linux 6.12; before, it only waits for its own turn when it wakes.
///
/// Giving way is not enough while every core is taken, since the kernel then has even a brief thread wait for its
/// share. So once there is as much long work as there are cores, all of it keeps off the first. Work counts as long
/// when it has used 20 ms of the processor, or less if much begins at once, so what turns out brief is never queued
/// behind the rest, and from then until it ends, also while it waits. Its thread is `Threads::Occupied` throughout.
/// These may nest.
class LongWork {
 public:
  static constexpr std::size_t unknown = SIZE_MAX;

  /// Does nothing for so few bytes that working on them is over in a moment.
  explicit LongWork(std::size_t bytes = unknown);
  ~LongWork();

 private:
  class Spell;
  std::unique_ptr<Spell> spell_;
};

}  // namespace troupe::server
