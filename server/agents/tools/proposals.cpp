#include "server/store/proposals.hpp"

#include "core/base/text.hpp"
#include "server/agents/answers.hpp"

namespace troupe::server {
namespace {

using protocol::Proposal;

JsonObject json_of(const Proposal& proposal) {
  JsonObject json{{"id", proposal.id.text()},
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
    if (!planned) answer["noLongerApplies"] = planned.error().message;
  }
  return answer;
}

Result<JsonObject> proposals(ToolCall& call) {
  if (call.argument("id") != nullptr) return one_proposal(call);
  const auto own = store::proposals_of_agent(call.sql, call.project(), call.agent().id);
  JsonObject answer;
  add_page(answer, call, "proposals", own.size(), [&](std::size_t index) { return json_of(own[index]); });
  return answer;
}

}  // namespace

Tool proposals_tool() {
  return {"proposals",
          "Read the outcome of proposals",
          "For a proposer, whose plans wait for a person. Lists your proposals, newest first: pending, accepted, "
          "withdrawn, "
          "or rejected with the reason.",
          {{"id", Takes::text, false, "One proposal. If it was accepted, the answer has the ids of what it `created`."},
           offset_argument,
           limit_argument},
          proposals,
          "Checking its proposals"};
}

}  // namespace troupe::server
