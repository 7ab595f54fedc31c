// Who gets in and what they may do: invitations, the policy, blocks and the audit log.
#include "client/cli/accounts.hpp"

namespace troupe::cli {

using client::Api;

Outcome<> invite(const Api& api, const Arguments& arguments, const AccountArguments& own) {
  client::InviteOptions options{.role = own.role, .max_uses = own.uses};
  options.lifetime = arguments.lifetime.value_or(options.lifetime);
  const auto made = client::create_invitation(api, ProjectId(arguments.project), options);
  TROUPE_TRY(made);
  Report report{made->json(), {made->link}};
  const std::string host =
      client::Invitation::parse(made->link).transform([](const auto& link) { return link.server.host; }).value_or("");
  if (host == "localhost" || host == "::1" || host.starts_with("127.")) {
    report.warnings.emplace_back(
        "This link works only on this computer. Sign in by the address that others use, or start the server with "
        "--public-url.");
  }
  if (!made->makes_accounts)
    report.warnings.emplace_back("On this server it works only for those who have an account.");
  return report;
}

Outcome<> list_invitations(const Api& api, const Arguments& arguments, const AccountArguments& /*own*/) {
  const auto line_of = [](const protocol::Invite& each) {
    return fmt::format("{}  {:6}  used {} of {}, until {}, from {}", each.id, name_of(each.role), each.uses,
                       each.max_uses, each.expires_at, each.maker);
  };
  return list_report(client::list_invitations(api, ProjectId(arguments.project)), "invitations", line_of,
                     "There are no open invitations.");
}

Outcome<> revoke_invitation(const Api& api, const Arguments& arguments, const AccountArguments& own) {
  return done(client::revoke_invitation(api, ProjectId(arguments.project), protocol::InvitationId(own.invitation)),
              "Revoked the invitation. Those who joined by it stay members.");
}

Outcome<> set_policy(const Api& api, const Arguments& /*arguments*/, const AccountArguments& own) {
  auto policy = client::get_policy(api);
  TROUPE_TRY(policy);
  protocol::Policy wanted = *policy;
  for (const protocol::Creation each : protocol::creations)
    wanted.administrators_only[each] = own.administrators_only[each].value_or(wanted.administrators_only[each]);
  wanted.invitations_make_accounts = own.invitations_make_accounts.value_or(wanted.invitations_make_accounts);
  if (wanted != *policy) policy = client::set_policy(api, wanted);
  TROUPE_TRY(policy);
  Report report{policy->json()};
  for (const protocol::Creation each : protocol::creations)
    report.lines.push_back(fmt::format("Who may create {}: {}", name_of(each), text_at(report.json, key_of(each))));
  report.lines.push_back(
      fmt::format("Owners' invitations make accounts: {}", policy->invitations_make_accounts ? "yes" : "no"));
  return report;
}

Outcome<> list_blocks(const Api& api, const Arguments& /*arguments*/, const AccountArguments& /*own*/) {
  const auto line_of = [](const protocol::Block& block) {
    return fmt::format("{}  {}  {}, until {}", block.id, block.address, block.name.empty() ? "(all names)" : block.name,
                       block.until);
  };
  return list_report(client::list_blocks(api), "blocks", line_of, "Nobody is blocked.");
}

Outcome<> lift_block(const Api& api, const Arguments& /*arguments*/, const AccountArguments& own) {
  return done(client::lift_block(api, own.id), "Lifted the block.");
}

Outcome<> read_audit(const Api& api, const Arguments& arguments, const AccountArguments& own) {
  protocol::AuditQuery query = own.query;
  query.project = ProjectId(arguments.project);
  if (arguments.since != Moment()) query.since = utc_text(arguments.since);
  const auto line_of = [](const protocol::AuditEvent& event) {
    return fmt::format("{}  {}  {:18}  {}{}: {}", event.id, event.time, event.action,
                       event.actor.empty() ? "(nobody)" : event.actor,
                       event.address.empty() ? "" : " at " + event.address, event.sentence);
  };
  const auto events = client::read_audit(api, query);
  auto report = list_report(events, "events", line_of, "No event matches.");
  if (report && std::ssize(*events) == query.limit)
    report->lines.push_back(fmt::format("For older events, add --before {}.", events->back().id));
  return report;
}

}  // namespace troupe::cli
