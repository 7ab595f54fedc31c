// Making invitations, and joining a project by one.
#include "core/base/text.hpp"
#include "server/accounts/credentials.hpp"
#include "server/http/account_routes.hpp"
#include "server/store/invitations.hpp"

namespace troupe::server {
namespace {

using protocol::Invite;
using protocol::Welcome;
using Type = BodyKey::Type;

/// 142 bits.
constexpr std::size_t code_letters = 24;
constexpr std::size_t most_invitations = 200;
constexpr std::int64_t most_uses = 1000;
constexpr std::chrono::seconds usual_life = std::chrono::days(7);

Outcome<Response> add_invitation(Call& call) {
  const Outcome<Json> body =
      call.body({{"role", Type::text}, {"expiresInSeconds", Type::count}, {"maxUses", Type::count}});
  TROUPE_TRY(body);
  const Outcome<protocol::Role> role = role_named(text_at(*body, "role", "editor"));
  TROUPE_TRY(role);
  const Outcome<std::chrono::seconds> lifetime = lifetime_in(*body, usual_life);
  TROUPE_TRY(lifetime);
  Invite invite{.id = protocol::InvitationId::random(),
                .role = *role,
                .max_uses = static_cast<std::int64_t>(number_at(*body, "maxUses", 1))};
  if (invite.max_uses < 1 || invite.max_uses > most_uses)
    return problem(Status::invalid, "\"maxUses\" must be from 1 to {}.", most_uses);
  const auto place = public_place(call);
  TROUPE_TRY(place);
  const std::string code = random_text(code_letters);
  const Outcome<> changed = call.change_rights([&]() -> Outcome<AccountId> {
    if (store::invitations_of(call.sql(), call.project.id).size() >= most_invitations)
      return problem(Status::conflict, "A project may have {} invitations. Revoke one first.", most_invitations);
    if (!store::add_invitation(call.sql(), call.project.id, call.caller.account, invite, sha256(code), *lifetime))
      return problem(Status::forbidden, "Only an owner of this project may do this.");
    invite = store::find_invitation(call.sql(), sha256(code)).value().invite;
    call.audit("invitation.create",
               fmt::format("Made invitation {} to {}, for {}", invite.id, in_quotes(call.project.name),
                           counted(static_cast<std::size_t>(invite.max_uses), name_of(*role))));
    return call.caller.account;
  });
  TROUPE_TRY(changed);
  const auto& [address, tls] = *place;
  invite.link = protocol::invitation_link(address, tls, tls ? call.services.settings.fingerprint : "", code, *role);
  return json_response(invite.json());
}

Outcome<Response> list_invitations(Call& call) {
  return list_response("invitations", store::invitations_of(call.sql(), call.project.id));
}

Outcome<Response> revoke_invitation(Call& call) {
  const protocol::InvitationId id(call.parameters.at("invitation"));
  const Outcome<> changed = call.change_rights([&]() -> Outcome<AccountId> {
    if (!std::ranges::contains(store::invitations_of(call.sql(), call.project.id), id, &Invite::id))
      return problem(Status::not_found, "This project has no open invitation {}.", in_quotes(id.text()));
    store::revoke_invitation(call.sql(), id);
    call.audit("invitation.revoke", fmt::format("Revoked invitation {} to {}", id, in_quotes(call.project.name)));
    return call.caller.account;
  });
  TROUPE_TRY(changed);
  return json_response({});
}

Outcome<StoredInvitation> working(const std::optional<StoredInvitation>& found) {
  if (!found)
    return problem(Status::not_found, "This server knows no such invitation. Check that you have the whole link.");
  if (found->works()) return *found;
  std::string_view why = "is to a project that was deleted";
  if (found->expired) why = "has expired";
  if (found->revoked) why = "was withdrawn";
  if (found->used_up()) why = "is used up";
  return problem(Status::not_found, "This invitation {}. Ask for a new one, or sign in if you have joined already.",
                 why);
}

/// A code that was once good is no guess, so a class that pastes an old link is not blocked.
Outcome<StoredInvitation> invitation_in(Call& call, const Json& body) {
  std::optional<StoredInvitation> found;
  TROUPE_TRY(throttled(call, {.address = call.request.address}, [&] {
    found = store::find_invitation(call.sql(), sha256(text_at(body, "code")));
    return found.has_value();
  }));
  return working(found);
}

Welcome welcome_to(const StoredInvitation& invitation) {
  const Invite& invite = invitation.invite;
  return {invitation.project, invitation.project_name, invite.role, invite.maker, invite.makes_accounts};
}

/// Makes a member of the caller, whom `arrive` may first make or sign in. All of it happens or none.
Outcome<Welcome> join(Call& call, const Json& body, const std::function<Outcome<>(const Invite&)>& arrive = {}) {
  Welcome welcome;
  const Outcome<> changed = call.change_rights([&]() -> Outcome<AccountId> {
    // Read again, now that nobody else can take its last use.
    const auto invitation = working(store::find_invitation(call.sql(), sha256(text_at(body, "code"))));
    TROUPE_TRY(invitation);
    if (arrive) {
      TROUPE_TRY(arrive(invitation->invite));
    }
    // It may have been deleted since its token was checked.
    TROUPE_TRY(account_in_path(call));
    welcome = welcome_to(*invitation);
    welcome.account = call.caller.name;
    const Rights rights = store::rights_of(call.sql(), call.caller.account);
    if (const auto held = rights.roles.find(welcome.project);
        held != rights.roles.end() && held->second >= welcome.role) {
      welcome.role = held->second;
      return call.caller.account;
    }
    store::use_invitation(call.sql(), invitation->invite.id);
    store::set_member(call.sql(), welcome.project, call.caller.account, welcome.role);
    call.project.id = welcome.project;
    call.audit("invitation.use",
               fmt::format("Joined {} as {}, by invitation {} from {}", in_quotes(welcome.project_name),
                           name_of(welcome.role), invitation->invite.id, in_quotes(welcome.inviter)));
    return call.caller.account;
  });
  TROUPE_TRY(changed);
  return welcome;
}

Outcome<Response> preview_invitation(Call& call) {
  const Outcome<Json> body = call.body({{"code", Type::text, true}});
  TROUPE_TRY(body);
  const Outcome<StoredInvitation> invitation = invitation_in(call, *body);
  TROUPE_TRY(invitation);
  return json_response(welcome_to(*invitation).json());
}

Outcome<Response> accept_invitation(Call& call) {
  const Outcome<Json> body = call.body({{"code", Type::text, true}});
  TROUPE_TRY(body);
  TROUPE_TRY(invitation_in(call, *body));
  const Outcome<Welcome> welcome = join(call, *body);
  TROUPE_TRY(welcome);
  return json_response(welcome->json());
}

std::unexpected<Problem> not_yours(std::string_view name) {
  return problem(Status::conflict, "{} Give its password if it is yours, or choose another name.", name_taken(name));
}

/// The existing account with this name and password, or else one to make, which has no id yet.
Outcome<Account> account_for(Call& call, std::string_view name, std::string_view password) {
  TROUPE_TRY(valid(check_account_name(name)));
  if (store::find_account(call.sql(), name)) {
    const auto checked = check_credentials(call, name, password);
    TROUPE_TRY(checked);
    if (const std::optional<Account>& account = *checked) return *account;
    return not_yours(name);
  }
  const Outcome<std::string> hash = valid(hash_password(password, call.services.settings));
  TROUPE_TRY(hash);
  return Account{.name = std::string(name), .password_hash = *hash};
}

Outcome<Response> redeem_invitation(Call& call) {
  const Outcome<Json> body =
      call.body({{"code", Type::text, true}, {"name", Type::text, true}, {"password", Type::text, true}});
  TROUPE_TRY(body);
  TROUPE_TRY(invitation_in(call, *body));
  Outcome<Account> account = account_for(call, text_at(*body, "name"), text_at(*body, "password"));
  TROUPE_TRY(account);
  std::string token;
  Outcome<Welcome> welcome = join(call, *body, [&](const Invite& invite) -> Outcome<> {
    if (account->id == AccountId{}) {
      if (!invite.makes_accounts)
        return problem(Status::forbidden,
                       "This invitation is for those who have an account here. An administrator can make you one.");
      const std::optional<AccountId> id = store::add_account(call.sql(), *account);
      if (!id) return not_yours(account->name);
      account->id = *id;
      call.caller.name = account->name;
      call.audit("account.create",
                 fmt::format("Made the account {}, invited by {}", in_quotes(account->name), in_quotes(invite.maker)));
    }
    return start_session(call, *account).transform([&](const std::string& made) { token = made; });
  });
  TROUPE_TRY(welcome);
  welcome->token = token;
  return json_response(welcome->json());
}

}  // namespace

Outcome<std::pair<std::string, bool>> public_place(const Call& call) {
  const Settings& settings = call.services.settings;
  if (std::string_view url = settings.public_url; !url.empty()) {
    const bool tls = url.contains("://") ? lowered(url).starts_with("https://") : settings.tls;
    if (url.contains("://")) url.remove_prefix(url.find("://") + 3);
    return std::pair(std::string(url.substr(0, url.find_last_not_of('/') + 1)), tls);
  }
  const auto header = call.request.headers.find("host");
  const std::string host = header == call.request.headers.end() ? "" : lowered(header->second);
  if (host.empty() || host.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789.-_:[]") != std::string::npos)
    return problem(Status::bad_request,
                   "The link needs this server's address, and the request's Host header gives none.");
  return std::pair(host, settings.tls);
}

std::vector<Route> invitation_routes() {
  return {
      {"GET", "api/v1/projects/{id}/invitations", Access::owner, list_invitations},
      {"POST", "api/v1/projects/{id}/invitations", Access::owner, add_invitation},
      {"DELETE", "api/v1/projects/{id}/invitations/{invitation}", Access::owner, revoke_invitation},
      {"POST", "api/v1/invitations/preview", Access::anyone, preview_invitation, Callers::both, Work::hashing},
      {"POST", "api/v1/invitations/redeem", Access::anyone, redeem_invitation, Callers::both, Work::hashing},
      {"POST", "api/v1/invitations/accept", Access::account, accept_invitation},
  };
}

}  // namespace troupe::server
