// One row of the route table. Each area lists its rows beside its handlers; docs/http.md says what each takes and
// gives.
#pragma once

#include "server/http/call.hpp"

namespace troupe::server {

using Handler = Outcome<Response>(Call& call);

/// Who may call a route. The last three are roles in the project that `{id}` names.
enum class Access { anyone, account, admin, viewer, editor, owner };
enum class Callers { people, both, agents };
/// A project's files are served by any server. Its other routes, and all else that an agent asks, run on its owner.
enum class Work { ordinary, instant, hashing, upload, download, slow };

struct Route {
  std::string_view method;
  std::string_view pattern;
  Access access;
  Handler* handler;
  Callers callers = Callers::people;
  Work work = Work::ordinary;
};

const std::vector<Route>& all_routes();

// Each is defined in the handlers' file of its name.
std::vector<Route> operations_routes();
std::vector<Route> account_routes();
std::vector<Route> project_routes();
std::vector<Route> content_routes();
std::vector<Route> agent_routes();
std::vector<Route> history_routes();
std::vector<Route> proposal_routes();

}  // namespace troupe::server
