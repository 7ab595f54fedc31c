// The routes for snapshots and space, and what their handlers share.
#pragma once

#include "server/http/route.hpp"
#include "server/keeping/space.hpp"

namespace troupe::server {

std::vector<Route> snapshot_routes();
std::vector<Route> space_routes();

inline Keeping keeping_of(const Call& call) {
  return {call.services.settings, call.services.database, call.services.rooms, call.services.mirrors};
}

/// `result`, with its error as status 503.
template <class T>
Outcome<T> available(Result<T> result) {
  return std::move(result).transform_error(
      [](const Error& error) { return Problem{Status::unavailable, error.message}; });
}

}  // namespace troupe::server
