// Passes a request or a sync socket on to the server that owns its project.
#pragma once

#include "server/http/exchange.hpp"
#include "server/http/services.hpp"
#include "server/store/leases.hpp"

namespace troupe::server {

struct Upgrade;

/// If another server passed the request on, takes the client's address from it. Status 421 if it was meant for another
/// server than this, as for one that was at this address before.
Outcome<> take_forwarded(Request& request, const Contact& self);
/// Status 421 if it was forwarded already, and 503 once it has looked for its owner for too long.
Outcome<> check_forwardable(const Services& services, Request& request, const Contact& owner);

/// Where the owner is gone, or owns the project no more, `again` gets the request back a moment later. One that the
/// owner may have carried out is not tried again.
void forward_request(Services& services, const Contact& owner, Request request, Respond respond,
                     std::move_only_function<void(Request, Respond)> again);
/// The same, and then copies bytes both ways until either end closes or the owner no longer lives.
void forward_socket(Services& services, const Contact& owner, Upgrade upgrade,
                    std::move_only_function<void(Upgrade)> again);

/// Answers the handshake with an HTTP error.
void refuse_upgrade(Upgrade upgrade, const Problem& problem);

}  // namespace troupe::server
