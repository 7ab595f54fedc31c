// Which certificates a client accepts: the one that an address pins, or else those of the system's authorities.
#pragma once

#include "client/link/address.hpp"
#include "transport/tls.hpp"

namespace troupe::client {

/// Errors here are the end of a sentence that starts "Cannot reach the server at …: ".
Result<transport::TlsContext> tls_context_for(const Address& server);

/// Before the handshake: names the host that is wanted.
Result<> expect_server(transport::Tls& tls, const Address& server);
/// After a handshake that succeeded, and before anything is sent.
Result<> check_pin(const transport::Tls& tls, const Address& server);
/// Why a handshake broke, and what to do about it.
std::string explain_handshake(const transport::Tls& tls, const Address& server);

}  // namespace troupe::client
