#include "server/base/ready_set.hpp"

#include <sys/epoll.h>

#include <span>

namespace troupe::server {

ReadySet::ReadySet() : descriptor_(::epoll_create1(EPOLL_CLOEXEC), "epoll") {}

bool ReadySet::add(int socket) const {
  epoll_event event{.events = EPOLLIN, .data = {.fd = socket}};
  return ::epoll_ctl(descriptor_.get(), EPOLL_CTL_ADD, socket, &event) == 0;
}

void ReadySet::remove(int socket) const { ::epoll_ctl(descriptor_.get(), EPOLL_CTL_DEL, socket, nullptr); }

std::vector<int> ReadySet::ready(std::size_t most) const {
  std::vector<epoll_event> events(most);
  const int count = most == 0 ? 0 : ::epoll_wait(descriptor_.get(), events.data(), static_cast<int>(most), 0);
  std::vector<int> sockets;
  for (const epoll_event& event : std::span(events).first(static_cast<std::size_t>(std::max(count, 0))))
    sockets.push_back(event.data.fd);
  return sockets;
}

}  // namespace troupe::server
