// How the other servers on a database reach this one.
#pragma once

#include "server/http/listener.hpp"
#include "server/store/leases.hpp"

namespace troupe::server {

/// Reads "HOST", "HOST:PORT", an IPv6 address, or "[ADDRESS]:PORT". The port is zero if there is none.
Result<Contact> parse_advertised(std::string_view text);
/// With a new id and secret. What `advertised` leaves open is as the listener has it, or else the machine's name.
Contact make_contact(Contact advertised, const Listener& listener, const transport::TlsContext& tls);

}  // namespace troupe::server
