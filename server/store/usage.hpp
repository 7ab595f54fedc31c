// What projects take up, and how much room their keepers have.
#pragma once

#include "protocol/keeping.hpp"
#include "server/store/accounts.hpp"

namespace troupe::server::store {

/// The account whose quota a project counts against. The project must exist.
AccountId keeper_of(Sql& sql, const ProjectId& project);

/// Over the projects that the account keeps, those in the trash too.
protocol::Usage usage_of(Sql& sql, AccountId account);
/// The same, once no other transaction is adding to it. It then holds others off until its own transaction ends.
protocol::Quota lock_quota(Sql& sql, AccountId account);
/// Its keeper's quota, and this one project.
protocol::Usage usage_of(Sql& sql, const ProjectId& project);

}  // namespace troupe::server::store
