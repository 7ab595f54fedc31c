// What the handlers for projects, their members, their trash, demos and releases share.
#pragma once

#include "server/http/route.hpp"

namespace troupe::server {

JsonObject json_of(const Project& project);
/// Answers with `call.project` as it is stored now.
Outcome<Response> project_response(Call& call);
/// The hashes in `{id: {key: value}}`.
std::set<std::string> files_named_by(const JsonObject& records);
/// Guests need no account, and each slow reader keeps a copy of its answer in memory, so together they get a bound.
Outcome<Response> for_guest(const Call& call, Response response);

// `project_routes` includes these.
std::vector<Route> member_routes();
std::vector<Route> trash_routes();
std::vector<Route> demo_routes();
std::vector<Route> release_routes();

}  // namespace troupe::server
