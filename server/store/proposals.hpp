// The table of proposals. Accepting one is part of storing its change: see `Listing`.
#pragma once

#include "server/store/documents.hpp"

namespace troupe::server::store {

/// Takes the id, agent, label and plan of `proposal`.
void add_proposal(Sql& sql, const ProjectId& project, const protocol::Proposal& proposal, const RequestKey& request);
/// With its plan.
std::optional<protocol::Proposal> find_proposal(Sql& sql, const ProjectId& project, const protocol::ProposalId& id);
/// Oldest first, without their plans.
std::vector<protocol::Proposal> pending_proposals(Sql& sql, const ProjectId& project);
/// Newest first, without their plans.
std::vector<protocol::Proposal> proposals_of_agent(Sql& sql, const ProjectId& project, const protocol::AgentId& agent);
/// False if it is no longer pending.
bool decide_proposal(Sql& sql, const protocol::ProposalId& id, protocol::Proposal::State state, AccountId decider,
                     std::string_view reason = {});

}  // namespace troupe::server::store
