#include "server/base/alarm.hpp"

#include <sys/timerfd.h>

#include "server/base/threads.hpp"
#include "server/base/timespec.hpp"

namespace troupe::server {

Alarm::Alarm(std::function<void()> ring)
    : timer_(::timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC), "timerfd"),
      thread_([this, ring = std::move(ring)](const std::stop_token& stop) {
        while (!stop.stop_requested()) {
          std::uint64_t due = 0;
          if (::read(timer_.get(), &due, sizeof due) > 0 && !stop.stop_requested()) log_faults_of(ring);
        }
      }) {}

Alarm::~Alarm() {
  thread_.request_stop();
  set(Duration(1));
}

void Alarm::set(Duration delay) const {
  const itimerspec times{.it_value = timespec_of(delay)};
  ::timerfd_settime(timer_.get(), 0, &times, nullptr);
}

void Alarm::cancel() const { set(Duration::zero()); }

}  // namespace troupe::server
