#include "core/base/text.hpp"
#include "server/agents/answers.hpp"
#include "server/agents/reverting.hpp"
#include "server/store/proposals.hpp"

namespace troupe::server {
namespace {

using protocol::Proposal;

Result<JsonObject> withdraw(const ToolCall& call) {
  const std::string_view wanted = text_at(call.arguments, "proposal");
  if (call.argument("change") != nullptr || call.count("steps", 1) != 1) {
    return fail(
        R"(A proposal is withdrawn by itself, so leave "change" and "steps" out. A proposer cannot undo an accepted one.)");
  }
  for (const Proposal& proposal : store::proposals_of_agent(call.sql, call.project(), call.agent().id)) {
    if (proposal.state != Proposal::State::pending || (!wanted.empty() && wanted != proposal.id.text())) continue;
    const auto claim = call.workplace.decisions.claim(proposal.id);
    Transaction transaction(call.sql);
    if (!claim || !store::decide_proposal(call.sql, proposal.id, Proposal::State::withdrawn, {})) {
      return fail(R"(A person has just decided on it. "proposals" gives the outcome.)");
    }
    JsonObject answer{{"withdrawn", proposal.id.text()}, {"label", proposal.label}};
    store::add_idle_request(call.sql, call.agent().id, call.request(), answer);
    transaction.commit();
    announce_proposals(call.workplace.rooms, call.project());
    return answer;
  }
  return fail("You have no pending proposal {}to withdraw.", wanted.empty() ? "" : in_quotes(wanted) + " ");
}

Result<Edit> chosen_edit(const ToolCall& call) {
  if (call.argument("change") == nullptr) {
    return undo_last(call.sql, call.project(), call.agent().id, static_cast<std::size_t>(call.count("steps", 1)));
  }
  if (call.argument("steps") != nullptr) return fail(R"(Give "change" or "steps", not both.)");
  const std::int64_t number = call.count("change");
  const std::optional<protocol::Activity> change = store::find_activity(call.sql, call.project(), number);
  if (!change || change->agent != call.agent().id) {
    return fail("\"change\" names {}, which is not one of your changes. You can undo only your own.", number);
  }
  if (change->reverted) return fail("Change {} has already been taken back.", number);
  return revert_one(call.sql, call.project(), *change, "Undo");
}

Result<JsonObject> undo(ToolCall& call) {
  const auto earlier = call.earlier();
  TROUPE_TRY(earlier);
  if (*earlier) return (*earlier)->answer.as_object();
  if (call.agent().role == protocol::AgentRole::proposer || call.argument("proposal") != nullptr) return withdraw(call);
  Result<Edit> edit = chosen_edit(call);
  TROUPE_TRY(edit);
  std::vector<std::int64_t> numbers = edit->listing.reverts;
  Result<JsonObject> answer = call.commit(std::move(*edit));
  TROUPE_TRY(answer);
  std::erase_if(numbers, [&](std::int64_t number) {
    return std::ranges::contains(answer->at("takenBack").as_array(), Json(number));
  });
  store::pass_over(call.sql, call.project(), numbers);
  if (answer->at("change").is_null())
    (*answer)["note"] = "Others have since changed all that it wrote, so nothing was taken back.";
  return answer;
}

}  // namespace

Tool undo_tool() {
  return {
      "undo",
      "Undo your edit",
      "Takes back your own last edit, upload or comment, never anyone else's. What others have changed since stays, "
      "and `left` says what "
      "that was. To redo, undo the `change` that an undo made. For a proposer it withdraws the last pending proposal.",
      {{.name = "steps",
        .takes = Takes::count,
        .help = "How many of your last edits. By default 1.",
        .range = {1, 1000}},
       {"change", Takes::count, false, "The number of one of your changes, in place of the last."},
       {"proposal", Takes::text, false, "The id of a pending proposal of yours to withdraw."},
       request_key_argument},
      undo,
      "Undoing",
      Tool::Effect::changes,
      protocol::AgentRole::proposer};
}

}  // namespace troupe::server
