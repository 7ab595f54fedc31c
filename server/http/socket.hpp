// A sync socket: the WebSocket between one client and its project's Room.
#pragma once

#include "server/http/services.hpp"
#include "server/http/upgrade.hpp"

namespace troupe::server {

/// Completes the handshake and closes with a code if the caller may not join: a stock client gives up on a close code,
/// but retries an HTTP error for ever. Only where another server might do better is the answer an HTTP error.
void open_socket(Services& services, Upgrade upgrade);

}  // namespace troupe::server
