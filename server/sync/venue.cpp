#include "server/sync/venue.hpp"

namespace troupe::server {

void Outlet::add(std::shared_ptr<Sender> sender) {
  senders_.push_back(std::move(sender));
  if (!std::exchange(flushes_soon_, true)) asio::post(strand_, [self = shared_from_this()] { self->flush(); });
}

void Outlet::flush() {
  flushes_soon_ = false;
  for (const auto& sender : std::exchange(senders_, {})) sender->flush();
}

}  // namespace troupe::server
