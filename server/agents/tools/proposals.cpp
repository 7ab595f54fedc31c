#include "server/store/proposals.hpp"

#include "core/base/text.hpp"
#include "server/agents/answers.hpp"

namespace troupe::server {
namespace {

using protocol::Proposal;

JsonObject json_of(const Proposal& proposal) {
  JsonObject json{{"id", proposal.id.text()},
                  {"author", proposal.author},
                  {"label", proposal.label},
                  {"time", proposal.time},
                  {"state", name_of(proposal.state)}};
  if (!proposal.decided_by.empty()) json["decidedBy"] = proposal.decided_by;
  if (!proposal.reason.empty()) json["reason"] = proposal.reason;
  return json;
}

Result<JsonObject> one_proposal(ToolCall& call) {
  const protocol::ProposalId id(text_at(call.arguments, "id"));
  const auto proposal = is_storable_text(id.text()) ? store::find_proposal(call.sql, call.project(), id) : std::nullopt;
  if (!proposal) return fail("\"id\" names {}, which is no proposal of this project.", in_quotes(id.text()));
  JsonObject answer = json_of(*proposal);
  if (proposal->state == Proposal::State::accepted) {
    answer["created"] = proposal->created;
    trim_created(answer);
  } else if (proposal->state == Proposal::State::pending) {
    const auto mirror = call.mirror();
    TROUPE_TRY(mirror);
    const auto planned =
        try_plan((*mirror)->replica.document, proposal->plan, RecordId::random, {proposal->author, true});
    if (planned) {
      add_differences(answer, (*mirror)->model(), planned->change);
    } else {
      answer["noLongerApplies"] = planned.error().message;
    }
  }
  return answer;
}

Result<JsonObject> proposals(ToolCall& call) {
  if (call.argument("id") != nullptr) return one_proposal(call);
  auto listed = store::proposals_of_agent(call.sql, call.project(), call.agent().id);
  for (Proposal& other : store::pending_proposals(call.sql, call.project())) {
    if (other.agent != call.agent().id) listed.push_back(std::move(other));
  }
  JsonObject answer;
  add_page(answer, call, "proposals", listed.size(), [&](std::size_t index) { return json_of(listed[index]); });
  return answer;
}

}  // namespace

Tool proposals_tool() {
  return {"proposals",
          "Read the outcome of proposals",
          "For a proposer, whose plans wait for a person. Lists your proposals, newest first: pending, accepted, "
          "withdrawn, "
          "or rejected with the reason. Other agents' pending ones follow.",
          {{"id", Takes::text, false,
            "One proposal, with its differences while pending, and once accepted the ids that it `created`."},
           offset_argument,
           limit_argument},
          proposals,
          "Checking its proposals"};
}

}  // namespace troupe::server
