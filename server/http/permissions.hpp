// Who may create projects, agents and releases.
#pragma once

#include "protocol/accounts.hpp"
#include "server/http/call.hpp"

namespace troupe::server {

using protocol::Creation;

/// Status 403 unless the caller is an administrator, or its own permission or else the server's policy allows it.
Outcome<> check_may_create(Call& call, Creation creation);

}  // namespace troupe::server
