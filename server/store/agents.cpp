#include "server/store/agents.hpp"

#include <utility>

namespace troupe::server::store {
namespace {

using std::to_underlying;

/// An empty `id` finds all of the project's that are not revoked.
std::vector<StoredAgent> find_agents(Sql& sql, const ProjectId& project, const protocol::AgentId& id) {
  std::vector<StoredAgent> found;
  for (const Row& row : sql.query(R"(
      SELECT agents.id, agents.name, role, accounts.name, paused, expires_at <= now(), utc_text(agents.created_at),
             utc_text(expires_at), utc_text(used_at), maker, token_sha256 IS NULL
      FROM agents JOIN accounts ON accounts.id = maker
      WHERE project = $1 AND (agents.id = $2 OR $2 = '' AND token_sha256 IS NOT NULL) ORDER BY agents.created_at)",
                                  {project.text(), id.text()})) {
    found.push_back({{protocol::AgentId(row.text(0)), row.text(1), protocol::parse_agent_role(row.text(2)).value(),
                      row.text(3), row.flag(4), row.flag(5), row.text(6), row.text(7), row.text(8)},
                     AccountId{row.number(9)},
                     row.flag(10)});
  }
  return found;
}

/// By token or by maker. This is where an agent is held to the rights that its maker has now.
std::vector<Caller> find_callers(Sql& sql, std::string_view token_sha256, AccountId maker) {
  std::vector<Caller> callers;
  for (const Row& row : sql.query(R"(
      SELECT maker, agents.name, agents.id, agents.project,
             CASE WHEN admin OR members.role <> 'viewer' THEN agents.role ELSE 'viewer' END,
             accounts.name, paused, utc_text(expires_at)
      FROM agents JOIN accounts ON accounts.id = maker JOIN projects ON projects.id = agents.project
        LEFT JOIN members ON members.project = agents.project AND members.account = maker
      WHERE (token_sha256 = $1 OR maker = $2) AND token_sha256 IS NOT NULL
        AND trashed_at IS NULL AND NOT disabled AND (admin OR members.role IS NOT NULL))",
                                  {token_sha256, to_underlying(maker)})) {
    callers.push_back({.account = AccountId{row.number(0)},
                       .name = row.text(1),
                       .agent = Grant{protocol::AgentId(row.text(2)), ProjectId(row.text(3)),
                                      protocol::parse_agent_role(row.text(4)).value(), row.text(5), row.flag(6),
                                      parse_utc(row.text(7))}});
  }
  return callers;
}

}  // namespace

void add_agent(Sql& sql, const ProjectId& project, AccountId maker, const protocol::Agent& agent,
               std::string_view token_sha256, std::chrono::seconds lifetime) {
  // Rounded up, since times are sent and compared in whole seconds.
  sql.query(R"(
      INSERT INTO agents (id, project, maker, name, role, token_sha256, expires_at)
      VALUES ($1, $2, $3, $4, $5, $6, date_trunc('second', now()) + make_interval(secs => nullif($7::bigint, 0) + 1)))",
            {agent.id.text(), project.text(), to_underlying(maker), agent.name, name_of(agent.role), token_sha256,
             std::int64_t{lifetime.count()}});
}

std::vector<protocol::Agent> agents_of(Sql& sql, const ProjectId& project) {
  return std::ranges::to<std::vector>(find_agents(sql, project, {}) | std::views::transform(&StoredAgent::agent));
}

std::optional<StoredAgent> find_agent(Sql& sql, const ProjectId& project, const protocol::AgentId& id) {
  if (!id) return std::nullopt;
  const auto found = find_agents(sql, project, id);
  return found.empty() ? std::nullopt : std::optional(found.front());
}

void save_agent(Sql& sql, const protocol::Agent& agent) {
  sql.query("UPDATE agents SET role = $2, paused = $3 WHERE id = $1",
            {agent.id.text(), name_of(agent.role), agent.paused});
}

void revoke_agent(Sql& sql, const protocol::AgentId& id) {
  sql.query(R"(
      WITH revoked AS (UPDATE agents SET token_sha256 = NULL WHERE id = $1)
      UPDATE proposals SET state = 'withdrawn', decided_at = now() WHERE agent = $1 AND state = 'pending')",
            {id.text()});
}

std::set<ProjectId> revoke_agents(Sql& sql, AccountId maker) {
  std::set<ProjectId> projects;
  for (const Row& row : sql.query("SELECT id, project FROM agents WHERE maker = $1 AND token_sha256 IS NOT NULL",
                                  {to_underlying(maker)})) {
    revoke_agent(sql, protocol::AgentId(row.text(0)));
    projects.emplace(row.text(1));
  }
  return projects;
}

std::optional<Caller> find_agent_caller(Sql& sql, std::string_view token_sha256) {
  const auto found = find_callers(sql, token_sha256, {});
  if (found.empty()) return std::nullopt;
  sql.query(R"(UPDATE agents SET used_at = now()
               WHERE token_sha256 = $1 AND (used_at IS NULL OR used_at < now() - interval '1 minute'))",
            {token_sha256});
  return found.front();
}

std::vector<Grant> grants_of(Sql& sql, AccountId maker) {
  std::vector<Grant> grants;
  for (const Caller& caller : find_callers(sql, "", maker)) grants.push_back(caller.agent.value());
  return grants;
}

}  // namespace troupe::server::store
