#include "server/base/long_work.hpp"

#include <sched.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <chrono>
#include <cstdint>

namespace troupe::server {
namespace {

constexpr std::size_t quick_bytes = std::size_t{64} * 1024;

/// The kernel's `sched_attr`, which older C libraries do not declare.
struct Scheduling {
  std::uint32_t size = sizeof(Scheduling);
  std::uint32_t policy = 0;
  std::uint64_t flags = 0;
  std::int32_t niceness = ::getpriority(PRIO_PROCESS, 0);
  std::uint32_t priority = 0;
  /// In nanoseconds; zero is the default. A thread that wakes displaces one whose slice is longer.
  std::uint64_t slice = 0;
  std::uint64_t deadline = 0;
  std::uint64_t period = 0;
};

bool schedule(std::uint32_t policy, std::chrono::nanoseconds slice) {
  Scheduling wanted{.policy = policy, .slice = static_cast<std::uint64_t>(slice.count())};
  return ::syscall(SYS_sched_setattr, 0, &wanted, 0) == 0;
}

/// A policy that an administrator chose is left alone.
bool begin() { return ::sched_getscheduler(0) == SCHED_OTHER && schedule(SCHED_BATCH, std::chrono::milliseconds(50)); }

}  // namespace

LongWork::LongWork(std::size_t bytes) : began_(bytes > quick_bytes && begin()) {}

void LongWork::always() { begin(); }

LongWork::~LongWork() {
  if (began_) schedule(SCHED_OTHER, {});
}

}  // namespace troupe::server
