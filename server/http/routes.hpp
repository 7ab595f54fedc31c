// Finds a request's route, checks its caller, and runs its handler on the right threads.
#pragma once

#include "server/base/metrics.hpp"
#include "server/http/exchange.hpp"
#include "server/http/services.hpp"
#include "server/store/leases.hpp"
#include "server/sync/peer.hpp"

namespace troupe::server {

struct BodyLimit {
  std::size_t bytes;
  /// What to answer past it.
  Problem problem;
};
BodyLimit body_limit(const Settings& settings, const Request& request);

RouteName route_name(const Request& request);

/// Answers a whole request.
void handle(Services& services, Request request, Respond respond);
/// Answers as `handle` would if the caller may not use the route, and else with an empty 200. Needs no body, so that
/// a large one is read only from those who may send it.
void screen(Services& services, Request request, Respond respond);

/// The project that a request for a sync socket names; nothing for any other request.
std::optional<ProjectId> sync_target(const Request& request);
struct Admission {
  Member member;
  /// Set if it is another server.
  std::optional<Contact> owner;
};
/// Who may join with this request, and where. Blocks on the database.
Outcome<Admission> admit(Services& services, Request& request);

}  // namespace troupe::server
