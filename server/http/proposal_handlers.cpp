#include "core/base/text.hpp"
#include "server/agents/decisions.hpp"
#include "server/http/route.hpp"
#include "server/store/proposals.hpp"

namespace troupe::server {
namespace {

using protocol::Proposal;

constexpr std::size_t reason_letters = 1000;

Outcome<Proposal> proposal_in_path(Call& call) {
  const protocol::ProposalId id(call.parameters.at("proposal"));
  std::optional<Proposal> proposal = store::find_proposal(call.sql(), call.project.id, id);
  if (!proposal) return problem(Status::not_found, "This project has no proposal {}.", in_quotes(id.text()));
  return std::move(*proposal);
}

/// A pending proposal that nobody else can decide while this lasts.
struct Claimed {
  Proposal proposal;
  std::shared_ptr<const void> claim;
};

Outcome<Claimed> claim(Call& call) {
  Outcome<Proposal> proposal = proposal_in_path(call);
  TROUPE_TRY(proposal);
  auto claim = call.services.decisions.claim(proposal->id);
  if (!claim) return problem(Status::conflict, "Someone else is deciding on this proposal just now.");
  proposal = proposal_in_path(call);
  TROUPE_TRY(proposal);
  if (proposal->state != Proposal::State::pending) {
    return problem(Status::conflict, "This proposal was already {}{}.", name_of(proposal->state),
                   proposal->decided_by.empty() ? "" : " by " + proposal->decided_by);
  }
  return Claimed{std::move(*proposal), std::move(claim)};
}

Response decided(Sql& sql, Rooms& rooms, const ProjectId& project, const protocol::ProposalId& id) {
  announce_proposals(rooms, project);
  Proposal proposal = store::find_proposal(sql, project, id).value();
  proposal.plan = nullptr;
  return json_response(proposal.json());
}

Outcome<Response> list_proposals(Call& call) {
  JsonArray proposals;
  for (const Proposal& proposal : store::pending_proposals(call.sql(), call.project.id))
    proposals.push_back(proposal.json());
  return json_response({{"proposals", std::move(proposals)}});
}

Outcome<Response> show_proposal(Call& call) {
  return proposal_in_path(call).transform([](const Proposal& proposal) { return json_response(proposal.json()); });
}

Outcome<Response> accept_proposal(Call& call) {
  Outcome<Claimed> claimed = claim(call);
  TROUPE_TRY(claimed);
  Proposal& proposal = claimed->proposal;
  Edit edit{.listing = {.agent = proposal.agent, .proposal = proposal.id, .undoable = true},
            .prepare = CheckedPlan(call.sql(), call.project.id, std::move(proposal.plan), {proposal.author, true})};
  return call.edit(std::move(edit),
                   [&rooms = call.services.rooms, project = call.project.id, decider = call.caller.account,
                    id = proposal.id, claim = claimed->claim](Database& database, const Edited& edited) {
                     const Database::Loan sql = database.borrow();
                     // With nothing left to change there was no commit to mark it.
                     if (edited.number == 0) store::decide_proposal(*sql, id, Proposal::State::accepted, decider);
                     return decided(*sql, rooms, project, id);
                   });
}

Outcome<Response> reject_proposal(Call& call) {
  const Outcome<Json> body = call.body({{.name = "reason"}});
  TROUPE_TRY(body);
  const std::string_view reason = text_at(*body, "reason");
  if (!is_storable_text(reason) || printable(reason, reason_letters) != printable(reason, reason_letters + 1)) {
    return problem(Status::invalid, "\"reason\" must be text of at most {} characters.", reason_letters);
  }
  const Outcome<Claimed> claimed = claim(call);
  TROUPE_TRY(claimed);
  store::decide_proposal(call.sql(), claimed->proposal.id, Proposal::State::rejected, call.caller.account, reason);
  return decided(call.sql(), call.services.rooms, call.project.id, claimed->proposal.id);
}

}  // namespace

std::vector<Route> proposal_routes() {
  return {
      {"GET", "api/v1/projects/{id}/proposals", Access::viewer, list_proposals, Callers::both},
      {"GET", "api/v1/projects/{id}/proposals/{proposal}", Access::viewer, show_proposal, Callers::both},
      {"POST", "api/v1/projects/{id}/proposals/{proposal}/accept", Access::editor, accept_proposal},
      {"POST", "api/v1/projects/{id}/proposals/{proposal}/reject", Access::editor, reject_proposal},
  };
}

}  // namespace troupe::server
