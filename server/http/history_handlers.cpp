#include "core/base/text.hpp"
#include "server/agents/reverting.hpp"
#include "server/http/keeping_routes.hpp"
#include "server/store/agents.hpp"
#include "server/store/changes.hpp"

namespace troupe::server {
namespace {

constexpr std::int64_t most_listed = 1000;

Outcome<ChangeQuery> query_of(const Call& call) {
  constexpr std::array<std::string_view, 4> keys{"before", "after", "agent", "limit"};
  ChangeQuery query;
  for (const auto& [key, value] : call.request.query) {
    if (!std::ranges::contains(keys, key)) {
      return problem(Status::invalid, "{} is not a key of this query. The nearest is \"{}\".", in_quotes(key),
                     nearest(key, keys));
    }
    if (key == "agent") query.agent = protocol::AgentId(printable(value));
  }
  for (const auto& [key, value] :
       {std::pair("before", &query.before), {"after", &query.after}, {"limit", &query.limit}}) {
    const Outcome<std::int64_t> number = call.number(key, *value);
    TROUPE_TRY(number);
    *value = *number;
  }
  if (query.limit < 1 || query.limit > most_listed)
    return problem(Status::invalid, "\"limit\" must be from 1 to {}.", most_listed);
  return query;
}

Outcome<Response> revert(Call& call, Result<Edit> chosen) {
  Outcome<Edit> edit = valid(std::move(chosen));
  TROUPE_TRY(edit);
  const std::size_t count = edit->listing.reverts.size();
  return call.edit(std::move(*edit), [count](Database& /*database*/, const Edited& edited) {
    protocol::Reversion reversion = protocol::Reversion::from_json(edited.answer);
    reversion.changes = count;
    reversion.number = edited.number;
    return json_response(reversion.json());
  });
}

Outcome<Response> list_changes(Call& call) {
  const Outcome<ChangeQuery> query = query_of(call);
  TROUPE_TRY(query);
  JsonArray changes;
  for (const protocol::Activity& change : store::activity_of(call.sql(), call.project.id, *query))
    changes.push_back(change.json());
  return json_response({{"changes", std::move(changes)}});
}

Outcome<Response> revert_change(Call& call) {
  const Outcome<std::int64_t> number = call.number("number");
  TROUPE_TRY(number);
  const std::optional<protocol::Activity> change = store::find_activity(call.sql(), call.project.id, *number);
  if (!change) return problem(Status::not_found, "This project lists no change {}.", *number);
  if (change->reverted) return problem(Status::conflict, "{} has already been taken back.", in_quotes(change->label));
  return revert(call, revert_one(call.sql(), call.project.id, *change, "Revert"));
}

Outcome<Response> revert_agent(Call& call) {
  const Outcome<Json> body = call.body({{.name = "since"}});
  TROUPE_TRY(body);
  const std::optional<Moment> since = parse_utc(text_at(*body, "since", utc_text(Moment())));
  if (!since) {
    return problem(Status::invalid, R"("since" must be a time such as "2026-03-01T09:30:00Z", not {}.)",
                   in_quotes(text_at(*body, "since")));
  }
  const protocol::AgentId id(call.parameters.at("agent"));
  const std::optional<StoredAgent> found = store::find_agent(call.sql(), call.project.id, id);
  if (!found) return problem(Status::not_found, "This project has no agent {}.", in_quotes(id.text()));
  return revert(call, revert_since(call.sql(), call.project.id, found->agent, *since));
}

}  // namespace

std::vector<Route> history_routes() {
  std::vector<Route> routes{
      {"POST", "api/v1/projects/{id}/agents/{agent}/revert", Access::editor, revert_agent},
      {"GET", "api/v1/projects/{id}/changes", Access::viewer, list_changes, Callers::both},
      {"POST", "api/v1/projects/{id}/changes/{number}/revert", Access::editor, revert_change},
  };
  routes.append_range(snapshot_routes());
  routes.append_range(space_routes());
  return routes;
}

}  // namespace troupe::server
