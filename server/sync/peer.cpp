#include "server/sync/peer.hpp"

#include <utility>

#include "server/base/log.hpp"

namespace troupe::server {

using protocol::CloseCode;

Frame frame_of(const protocol::Message& message) { return std::make_shared<const Bytes>(protocol::encode(message)); }

void Peer::send(const Frame& frame, Delivery delivery) const {
  if (connection) connection->send(frame, delivery);
}

void Peer::send(const protocol::Message& message) const { send(frame_of(message)); }

void Peer::notify(const protocol::Notice& notice) const {
  if (member.troupe) send(notice);
}

void Peer::refuse(std::string_view code, const std::string& message, std::optional<protocol::Shortfall> shortfall) {
  first_refused = std::min(first_refused, received + 1);
  log::info("Refused a message from {}: {}", member.caller.name, message);
  notify({.type = protocol::Notice::Type::refusal,
          .code = std::string(code),
          .message = message,
          .shortfall = std::move(shortfall)});
  if (code != protocol::refusal::read_only && code != protocol::refusal::over_quota) {
    close(code == protocol::refusal::too_large ? CloseCode::too_large : CloseCode::malformed, message);
  } else if (!member.troupe) {
    send(protocol::Denied{message});
  }
}

void Peer::close(CloseCode code, std::string_view reason) {
  if (const auto closing = std::exchange(connection, nullptr)) closing->close(code, reason);
}

}  // namespace troupe::server
