// The table of agents.
#pragma once

#include "server/store/accounts.hpp"

namespace troupe::server {

struct StoredAgent {
  protocol::Agent agent;
  AccountId maker{};
  bool revoked = false;
};

namespace store {

/// Takes the id, name and role of `agent`. A `lifetime` of zero never ends.
void add_agent(Sql& sql, const ProjectId& project, AccountId maker, const protocol::Agent& agent,
               std::string_view token_sha256, std::chrono::seconds lifetime);
/// Oldest first, without those that were revoked.
std::vector<protocol::Agent> agents_of(Sql& sql, const ProjectId& project);
/// Finds a revoked one too.
std::optional<StoredAgent> find_agent(Sql& sql, const ProjectId& project, const protocol::AgentId& id);
/// Its role, and whether it is paused.
void save_agent(Sql& sql, const protocol::Agent& agent);
/// Also withdraws its pending proposals.
void revoke_agent(Sql& sql, const protocol::AgentId& id);
/// Returns the projects that they were in.
std::set<ProjectId> revoke_agents(Sql& sql, AccountId maker);

/// Notes that the token was used. Nothing if it is revoked, its project is in the trash, or its maker is disabled or
/// has lost the project.
std::optional<Caller> find_agent_caller(Sql& sql, std::string_view token_sha256);
/// Those that `find_agent_caller` would find.
std::vector<Grant> grants_of(Sql& sql, AccountId maker);

}  // namespace store
}  // namespace troupe::server
