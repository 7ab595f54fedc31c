#include "server/store/proposals.hpp"

#include <utility>

namespace troupe::server::store {
namespace {

using protocol::Proposal;

/// The one with `id`, else those of `agent`, else the pending ones.
std::vector<Proposal> find_proposals(Sql& sql, const ProjectId& project, const protocol::ProposalId& id,
                                     const protocol::AgentId& agent) {
  std::vector<Proposal> found;
  for (const Row& row : sql.query(R"(
      SELECT proposals.id, agent, agents.name, makers.name, label, utc_text(proposals.created_at), state, deciders.name,
             reason, CASE WHEN $2 <> '' THEN answer END, CASE WHEN $2 <> '' THEN plan_v1 END
      FROM proposals JOIN agents ON agents.id = agent JOIN accounts makers ON makers.id = maker
        LEFT JOIN accounts deciders ON deciders.id = decided_by
      WHERE proposals.project = $1 AND (proposals.id = $2 OR agent = $3 OR $2 = '' AND $3 = '' AND state = 'pending')
      ORDER BY proposals.created_at)",
                                  {project.text(), id.text(), agent.text()})) {
    found.push_back({protocol::ProposalId(row.text(0)), protocol::AgentId(row.text(1)), row.text(2), row.text(3),
                     row.text(4), row.text(5), protocol::parse_proposal_state(row.text(6)).value(), row.text(7),
                     row.text(8), object_at(parse_json(row.text(9)).value_or(Json()), "created"),
                     parse_json(row.text(10)).value_or(Json())});
  }
  return found;
}

}  // namespace

void add_proposal(Sql& sql, const ProjectId& project, const Proposal& proposal, const RequestKey& request) {
  sql.query(R"(
      INSERT INTO proposals (id, project, agent, label, plan_v1, request_key, request_sha256)
      VALUES ($1, $2, $3, $4, $5, nullif($6, ''), nullif($7, '')))",
            {proposal.id.text(), project.text(), proposal.agent.text(), proposal.label, to_text(proposal.plan),
             request.key, request.sha256});
}

std::optional<Proposal> find_proposal(Sql& sql, const ProjectId& project, const protocol::ProposalId& id) {
  if (!id) return std::nullopt;
  std::vector<Proposal> found = find_proposals(sql, project, id, {});
  return found.empty() ? std::nullopt : std::optional(std::move(found.front()));
}

std::vector<Proposal> pending_proposals(Sql& sql, const ProjectId& project) {
  return find_proposals(sql, project, {}, {});
}

std::vector<Proposal> proposals_of_agent(Sql& sql, const ProjectId& project, const protocol::AgentId& agent) {
  std::vector<Proposal> found = find_proposals(sql, project, {}, agent);
  std::ranges::reverse(found);
  return found;
}

bool decide_proposal(Sql& sql, const protocol::ProposalId& id, Proposal::State state, AccountId decider,
                     std::string_view reason) {
  const auto rows = sql.query(R"(
      UPDATE proposals SET state = $2, decided_at = now(), decided_by = nullif($3::bigint, 0), reason = nullif($4, '')
      WHERE id = $1 AND state = 'pending' RETURNING id)",
                              {id.text(), name_of(state), std::to_underlying(decider), reason});
  return !rows.empty();
}

}  // namespace troupe::server::store
