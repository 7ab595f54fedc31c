#include "server/base/ready_set.hpp"

#include <sys/epoll.h>

#include <span>

namespace troupe::server {
namespace {

/// By the edge, or each socket that was ready would be looked at once more the next time.
bool watch(int set, int operation, int socket) {
  epoll_event event{.events = EPOLLIN | EPOLLRDHUP | EPOLLET, .data = {.fd = socket}};
  return ::epoll_ctl(set, operation, socket, &event) == 0;
}

}  // namespace

ReadySet::ReadySet() : descriptor_(::epoll_create1(EPOLL_CLOEXEC), "epoll") {}

bool ReadySet::add(int socket) const { return watch(descriptor_.get(), EPOLL_CTL_ADD, socket); }

void ReadySet::remove(int socket) const { ::epoll_ctl(descriptor_.get(), EPOLL_CTL_DEL, socket, nullptr); }

Few<int> ReadySet::ready(std::size_t most) const {
  boost::container::small_vector<epoll_event, 32> events(most, boost::container::default_init);
  const int count = most == 0 ? 0 : ::epoll_wait(descriptor_.get(), events.data(), static_cast<int>(most), 0);
  Few<int> sockets;
  for (const epoll_event& event : std::span(events).first(static_cast<std::size_t>(std::max(count, 0)))) {
    sockets.push_back(event.data.fd);
    // Its reader may stop after the last bytes, and the end behind them makes no edge of its own.
    if ((event.events & EPOLLRDHUP) != 0) watch(descriptor_.get(), EPOLL_CTL_MOD, event.data.fd);
  }
  return sockets;
}

}  // namespace troupe::server
