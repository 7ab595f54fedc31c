#include "server/base/ticker.hpp"

#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/timerfd.h>

#include <thread>

#include "server/base/descriptor.hpp"
#include "server/base/threads.hpp"
#include "server/base/timespec.hpp"

namespace troupe::server {

struct Ticker::State {
  const std::function<void()> tick;
  const Descriptor timer{::timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC | TFD_NONBLOCK), "timerfd"};
  const Descriptor stopped{::eventfd(0, EFD_CLOEXEC), "eventfd"};
  /// Of the threads that wait on it, an edge wakes only the one that came last.
  const Descriptor events{::epoll_create1(EPOLL_CLOEXEC), "epoll"};
  std::vector<std::jthread> threads;

  void watch(int descriptor, std::uint32_t kind) const {
    epoll_event event{.events = kind, .data = {.fd = descriptor}};
    checked(::epoll_ctl(events.get(), EPOLL_CTL_ADD, descriptor, &event), "epoll");
  }

  void set(const itimerspec& times) const { ::timerfd_settime(timer.get(), TFD_TIMER_ABSTIME, &times, nullptr); }

  void run() const {
    while (true) {
      epoll_event event{};
      if (::epoll_wait(events.get(), &event, 1, -1) == 1 && event.data.fd == stopped.get()) return;
      std::uint64_t due = 0;
      if (::read(timer.get(), &due, sizeof due) > 0) log_faults_of(tick);
    }
  }
};

Ticker::Ticker(std::function<void()> tick) : state_(std::make_unique<State>(std::move(tick))) {
  state_->watch(state_->timer.get(), EPOLLIN | EPOLLET);
  state_->watch(state_->stopped.get(), EPOLLIN);
  for (int count = 0; count < 2; ++count) state_->threads.emplace_back(&State::run, state_.get());
}

Ticker::~Ticker() { stop(); }

void Ticker::resume(Duration period) {
  const Time first = next_multiple(Clock::now(), period);
  state_->set({.it_interval = timespec_of(period), .it_value = timespec_of(first.time_since_epoch())});
}

void Ticker::pause() { state_->set({}); }

void Ticker::stop() {
  ::eventfd_write(state_->stopped.get(), 1);
  state_->threads.clear();
}

}  // namespace troupe::server
