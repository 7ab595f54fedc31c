// What projects take up, and how much room their keepers have.
#pragma once

#include "protocol/keeping.hpp"
#include "server/store/accounts.hpp"

namespace troupe::server::store {

/// The account whose quota a project counts against. The project must exist.
AccountId keeper_of(Sql& sql, const ProjectId& project);
/// Of those that exist.
std::map<ProjectId, AccountId> keepers_of(Sql& sql, const std::vector<ProjectId>& projects);

/// Over the projects that the account keeps, those in the trash too.
protocol::Usage usage_of(Sql& sql, AccountId account);
/// The same with what is reserved counted as used, once no other transaction is adding to it. It then holds others off
/// until its own transaction ends.
protocol::Quota lock_quota(Sql& sql, AccountId account);
/// Its keeper's quota, and this one project.
protocol::Usage usage_of(Sql& sql, const ProjectId& project);

/// Takes its turn with uploads and snapshots, and holds `bytes` of the keeper's quota until the project's log has
/// passed `sequence`. It replaces the project's earlier reservation, so zero bytes give that up.
std::expected<void, protocol::Shortfall> reserve_room(Sql& sql, const ProjectId& project, std::int64_t sequence,
                                                      std::int64_t bytes);

}  // namespace troupe::server::store
