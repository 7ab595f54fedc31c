#include "server/sync/venue.hpp"

#include "server/base/prefetch.hpp"
#include "server/sync/peer.hpp"

namespace troupe::server {

void Outlet::add(std::shared_ptr<Sender> sender) {
  senders_.push_back(std::move(sender));
  if (!std::exchange(flushes_soon_, true)) asio::post(strand_, [self = shared_from_this()] { self->flush(); });
}

void Outlet::flush() {
  flushes_soon_ = false;
  auto senders = std::exchange(senders_, {});
  for (auto sender = senders.begin(); sender != senders.end(); ++sender) {
    if (sender + 1 != senders.end()) prefetch(sender[1].get(), socket_bytes);
    (*sender)->flush();
  }
  // The list's memory is kept for the next time.
  senders.clear();
  if (senders_.empty()) senders_.swap(senders);
}

}  // namespace troupe::server
