// What an account may do beyond its roles: create projects, agents and releases, or as yet only choose a password.
#pragma once

#include "protocol/accounts.hpp"
#include "server/http/route.hpp"

namespace troupe::server {

using protocol::Creation;

/// Status 403 unless the caller is an administrator, or its own permission or else the server's policy allows it.
Outcome<> check_may_create(Call& call, Creation creation);
bool may_create(const Account& account, const protocol::Policy& policy, Creation creation);

/// Status 403 while the caller has a one-time password, but for the routes that changing it takes.
Outcome<> check_password_chosen(const Caller& caller, const Route& route);

}  // namespace troupe::server
