#include "server/base/long_work.hpp"

#include <sched.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdint>
#include <ctime>
#include <optional>

#include "server/base/threads.hpp"
#include "server/base/timespec.hpp"

namespace troupe::server {
namespace {

constexpr std::size_t quick_bytes = std::size_t{64} * 1024;
/// Of the thread's own processor time.
constexpr std::chrono::nanoseconds look_interval = std::chrono::milliseconds(20);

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

/// The threads whose work has proved long. It is the process's, as the cores are.
std::atomic<int>& long_threads() {
  static constinit std::atomic<int> count = 0;
  return count;
}

/// The threads in any LongWork.
std::atomic<int>& working_threads() {
  static constinit std::atomic<int> count = 0;
  return count;
}

cpu_set_t without_first(cpu_set_t cores) {
  int first = 0;
  while (!CPU_ISSET(first, &cores)) ++first;
  CPU_CLR(first, &cores);
  return cores;
}

bool handle_looks(void (*handler)(int)) {
  struct sigaction action{};
  action.sa_handler = handler;
  action.sa_flags = SA_RESTART;
  return ::sigaction(SIGVTALRM, &action, nullptr) == 0;
}

/// Has the kernel interrupt this thread once it has run for `first`, and then after each `look_interval`.
std::optional<timer_t> start_looks(std::chrono::nanoseconds first) {
  sigevent event{};
  event.sigev_notify = SIGEV_THREAD_ID;
  event.sigev_signo = SIGVTALRM;
  event._sigev_un._tid = static_cast<pid_t>(::syscall(SYS_gettid));
  timer_t timer{};
  if (::timer_create(CLOCK_THREAD_CPUTIME_ID, &event, &timer) != 0) return std::nullopt;
  const itimerspec times{.it_interval = timespec_of(look_interval), .it_value = timespec_of(first)};
  ::timer_settime(timer, 0, &times, nullptr);
  return timer;
}

}  // namespace

/// A thread's outermost LongWork.
class LongWork::Spell {
 public:
  Spell() {
    // A policy that an administrator chose is left alone.
    gives_way_ = ::sched_getscheduler(0) == SCHED_OTHER && schedule(SCHED_BATCH, std::chrono::milliseconds(50));
    current() = this;
    static const bool handled = handle_looks(on_signal);
    const int working = ++working_threads();
    if (!handled || ::sched_getaffinity(0, sizeof cores_, &cores_) != 0 || CPU_COUNT(&cores_) < 2) return;
    timer_ = start_looks(look_interval / std::max(1, working - CPU_COUNT(&cores_) + 1));
  }
  Spell(const Spell&) = delete;
  Spell& operator=(const Spell&) = delete;

  ~Spell() {
    current() = nullptr;
    if (timer_) ::timer_delete(*timer_);
    --working_threads();
    if (counted_) --long_threads();
    confine(false);
    if (gives_way_) schedule(SCHED_OTHER, {});
  }

  static std::atomic<Spell*>& current() {
    thread_local constinit std::atomic<Spell*> spell = nullptr;
    return spell;
  }

 private:
  /// It may interrupt anything, so it takes no lock and no memory.
  static void on_signal(int /*number*/) {
    Spell* spell = current();
    if (spell == nullptr) return;
    const int error = errno;
    if (!spell->counted_.exchange(true)) ++long_threads();
    spell->confine(long_threads() >= CPU_COUNT(&spell->cores_));
    errno = error;
  }

  void confine(bool wanted) {
    if (confined_.exchange(wanted) == wanted) return;
    const cpu_set_t cores = wanted ? without_first(cores_) : cores_;
    ::sched_setaffinity(0, sizeof cores, &cores);
  }

  /// It comes before the rest, which a spare thread that it starts would inherit.
  Threads::Occupied occupied_;
  bool gives_way_ = false;
  cpu_set_t cores_{};
  std::optional<timer_t> timer_;
  std::atomic<bool> counted_ = false;
  std::atomic<bool> confined_ = false;
};

LongWork::LongWork(std::size_t bytes) {
  if (bytes > quick_bytes && Spell::current() == nullptr) spell_ = std::make_unique<Spell>();
}

LongWork::~LongWork() = default;

}  // namespace troupe::server
