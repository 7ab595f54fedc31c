// What administrators set and watch: the policy, blocks and the audit log.
#include "core/base/text.hpp"
#include "server/http/account_routes.hpp"
#include "server/store/audit.hpp"

namespace troupe::server {
namespace {

using protocol::Creation;

constexpr std::int64_t most_events = 1000;

Outcome<Response> show_policy(Call& call) { return json_response(store::policy(call.sql()).json()); }

Outcome<Response> change_policy(Call& call) {
  const Outcome<Json> body = call.body({{key_of(Creation::projects)},
                                        {key_of(Creation::agents)},
                                        {key_of(Creation::releases)},
                                        {"invitationsMakeAccounts", BodyKey::Type::flag}});
  TROUPE_TRY(body);
  for (const Creation each : protocol::creations) {
    const std::string_view who = text_at(*body, key_of(each), "everyone");
    if (who != "everyone" && who != "administrators")
      return problem(Status::invalid, R"("{}" must be "everyone" or "administrators".)", key_of(each));
  }
  protocol::Policy policy;
  const Outcome<> changed = call.change_rights([&]() -> Outcome<AccountId> {
    policy = store::policy(call.sql());
    for (const Creation each : protocol::creations) {
      const std::string_view who = text_at(*body, key_of(each));
      const bool restricted = who == "administrators";
      if (!who.empty() && std::exchange(policy.administrators_only[each], restricted) != restricted)
        call.audit("policy.change", fmt::format("Let {}{} create {}", restricted ? "only " : "", who, name_of(each)));
    }
    const bool open = flag_at(*body, "invitationsMakeAccounts", policy.invitations_make_accounts);
    if (std::exchange(policy.invitations_make_accounts, open) != open)
      call.audit("policy.change",
                 fmt::format("Let {} invitations make accounts", open ? "all owners'" : "only administrators'"));
    store::save_policy(call.sql(), policy);
    return call.caller.account;
  });
  TROUPE_TRY(changed);
  return json_response(policy.json());
}

Outcome<Response> list_blocks(Call& call) { return list_response("blocks", store::blocks(call.sql())); }

Outcome<Response> lift_block(Call& call) {
  const Outcome<std::int64_t> id = call.number("block");
  TROUPE_TRY(id);
  Transaction transaction(call.sql());
  const std::optional<protocol::Block> block = store::lift_block(call.sql(), *id);
  if (!block) return problem(Status::not_found, "There is no block {}. It may have run out.", *id);
  call.audit("block.lift", fmt::format("Lifted the block of {} at {}",
                                       block->name.empty() ? "all names" : in_quotes(block->name), block->address));
  transaction.commit();
  return json_response({});
}

Outcome<Response> read_audit(Call& call) {
  constexpr std::array<std::string_view, 7> filters{"before", "limit", "actor", "action", "project", "text", "since"};
  auto& given = call.request.query;
  for (const auto& [key, value] : given) {
    if (!key.empty() && !std::ranges::contains(filters, key))
      return problem(Status::invalid, "{} is not a filter. The nearest is \"{}\".", in_quotes(key),
                     nearest(key, filters));
    if (!is_storable_text(value)) return problem(Status::invalid, "\"{}\" must be UTF-8 text.", key);
  }
  const Outcome<std::int64_t> before = call.number("before");
  TROUPE_TRY(before);
  const Outcome<std::int64_t> limit = call.number("limit", protocol::AuditQuery().limit);
  TROUPE_TRY(limit);
  if (*limit < 1 || *limit > most_events)
    return problem(Status::invalid, "\"limit\" must be from 1 to {}.", most_events);
  protocol::AuditQuery query{*before, given["actor"], given["action"], ProjectId(given["project"]), given["text"],
                             "",      *limit};
  if (given.contains("since")) {
    const std::optional<Moment> since = parse_utc(given["since"]);
    if (!since) return problem(Status::invalid, "\"since\" must be a time such as 2026-03-01T09:30:00Z.");
    query.since = utc_text(std::max(*since, Moment()));
  }
  return list_response("events", store::read_audit(call.sql(), query));
}

}  // namespace

std::vector<Route> oversight_routes() {
  return {
      {"GET", "api/v1/policy", Access::admin, show_policy},
      {"PATCH", "api/v1/policy", Access::admin, change_policy},
      {"GET", "api/v1/blocks", Access::admin, list_blocks},
      {"DELETE", "api/v1/blocks/{block}", Access::admin, lift_block},
      {"GET", "api/v1/audit", Access::admin, read_audit},
  };
}

}  // namespace troupe::server
