// Signing in and out, one's own password, and tokens for scripts.
#include "core/base/text.hpp"
#include "server/accounts/credentials.hpp"
#include "server/http/account_routes.hpp"
#include "server/http/permissions.hpp"

namespace troupe::server {
namespace {

using protocol::SignIn;
using Type = BodyKey::Type;

constexpr std::ptrdiff_t most_tokens = 100;

std::unexpected<Problem> wrong_credentials() {
  return problem(Status::unauthorized, "The name or the password is wrong, or the account is disabled.");
}

SignIn details_of(const Request& request, std::string_view label = {}) {
  const auto client = request.headers.find("user-agent");
  return {.name = std::string(label),
          .address = printable(request.address),
          .client = client == request.headers.end() ? "" : printable(client->second, 100)};
}

Outcome<Response> open_session(Call& call) {
  const Outcome<Json> body = call.body({{"name", Type::text, true}, {"password", Type::text, true}});
  TROUPE_TRY(body);
  const auto checked = check_credentials(call, text_at(*body, "name"), text_at(*body, "password"));
  TROUPE_TRY(checked);
  const std::optional<Account>& account = *checked;
  if (!account) return wrong_credentials();
  Transaction transaction(call.sql());
  const Outcome<std::string> token = start_session(call, *account);
  TROUPE_TRY(token);
  transaction.commit();
  JsonObject answer{{"token", *token}};
  if (account->must_change_password) answer["mustChangePassword"] = true;
  return json_response(std::move(answer));
}

Outcome<Response> sign_out(Call& call) {
  const Outcome<> changed = call.change_rights([&]() -> Outcome<AccountId> {
    store::end_session(call.sql(), call.caller.session);
    call.audit("session.end", "Signed out");
    return call.caller.account;
  });
  TROUPE_TRY(changed);
  return json_response({});
}

Outcome<Response> show_caller(Call& call) {
  const Caller& caller = call.caller;
  protocol::Identity identity{caller.agent_id().text(), caller.name, caller.admin, caller.must_change_password};
  if (caller.agent) return json_response(identity.json());
  const Outcome<Account> account = account_in_path(call);
  TROUPE_TRY(account);
  identity.id = account->public_id;
  const protocol::Policy policy = store::policy(call.sql());
  for (const Creation each : protocol::creations) identity.may_create[each] = may_create(*account, policy, each);
  return json_response(identity.json());
}

Outcome<Response> change_password(Call& call) {
  const Outcome<Json> body = call.body({{"current", Type::text, true}, {"password", Type::text, true}});
  TROUPE_TRY(body);
  const std::string_view password = text_at(*body, "password");
  TROUPE_TRY(valid(check_password(password)));
  const auto checked = check_credentials(call, call.caller.name, text_at(*body, "current"));
  TROUPE_TRY(checked);
  const std::optional<Account>& proven = *checked;
  const auto wrong = problem(Status::forbidden, "The current password is wrong.");
  if (!proven) return wrong;
  if (password == text_at(*body, "current"))
    return problem(Status::invalid, "The new password must differ from the current one.");
  const Outcome<std::string> hash = valid(hash_password(password, call.services.settings));
  TROUPE_TRY(hash);
  const Outcome<> changed = call.change_rights([&]() -> Outcome<AccountId> {
    Outcome<Account> account = account_in_path(call);
    TROUPE_TRY(account);
    // An administrator may have reset it meanwhile.
    if (account->password_hash != proven->password_hash) return wrong;
    account->password_hash = *hash;
    account->must_change_password = false;
    store::save_account(call.sql(), *account);
    store::end_sessions(call.sql(), account->id, call.caller.session);
    call.audit("account.password", "Changed their own password");
    return account->id;
  });
  TROUPE_TRY(changed);
  return json_response({});
}

Outcome<Response> list_sessions(Call& call) {
  const Outcome<Account> account = account_in_path(call);
  TROUPE_TRY(account);
  std::vector<SignIn> sessions = store::sessions_of(call.sql(), account->id);
  for (SignIn& session : sessions) session.current = SessionId{session.id} == call.caller.session;
  return list_response("sessions", sessions);
}

Outcome<Response> end_session(Call& call) {
  const Outcome<std::int64_t> id = call.number("session");
  TROUPE_TRY(id);
  const Outcome<> changed = call.change_rights([&]() -> Outcome<AccountId> {
    const Outcome<Account> account = account_in_path(call);
    TROUPE_TRY(account);
    const std::vector<SignIn> sessions = store::sessions_of(call.sql(), account->id);
    const auto found = std::ranges::find(sessions, *id, &SignIn::id);
    const std::string whose = in_quotes(account->name);
    if (found == sessions.end()) return problem(Status::not_found, "{} has no sign-in or token {}.", whose, *id);
    store::end_session(call.sql(), SessionId{*id});
    if (found->name.empty()) {
      call.audit("session.end", fmt::format("Ended sign-in {} of {}", *id, whose));
    } else {
      call.audit("token.revoke", fmt::format("Revoked the token {} of {}", in_quotes(found->name), whose));
    }
    return account->id;
  });
  TROUPE_TRY(changed);
  return json_response({});
}

Outcome<Response> end_sessions(Call& call) {
  const Outcome<> changed = call.change_rights([&]() -> Outcome<AccountId> {
    const Outcome<Account> account = account_in_path(call);
    TROUPE_TRY(account);
    store::end_sessions(call.sql(), account->id, call.caller.session);
    call.audit("session.end",
               fmt::format("Ended all {}sign-ins and tokens of {}", account->id == call.caller.account ? "other " : "",
                           in_quotes(account->name)));
    return account->id;
  });
  TROUPE_TRY(changed);
  return json_response({});
}

Outcome<Response> add_token(Call& call) {
  // Or one that expires, or is about to be revoked, could leave an heir.
  if (call.caller.scripted)
    return problem(Status::forbidden, "A token for scripts cannot make another. Sign in with a password.");
  const Outcome<Json> body = call.body({{"name", Type::text, true}, {"expiresInSeconds", Type::count}});
  TROUPE_TRY(body);
  const std::string_view name = text_at(*body, "name");
  TROUPE_TRY(check_label(name, "A token's name"));
  const Outcome<std::chrono::seconds> lifetime = lifetime_in(*body);
  TROUPE_TRY(lifetime);
  const std::string token = new_session_token();
  SignIn made;
  const Outcome<> changed = call.change_rights([&]() -> Outcome<AccountId> {
    const Outcome<Account> account = account_in_path(call);
    TROUPE_TRY(account);
    const auto id = store::add_session(call.sql(), *account, sha256(token), details_of(call.request, name), *lifetime);
    const std::vector<SignIn> sessions = store::sessions_of(call.sql(), account->id);
    if (!id || !std::ranges::contains(sessions, std::to_underlying(call.caller.session), &SignIn::id))
      return problem(Status::unauthorized, "This session has ended. Sign in again.");
    if (std::ranges::count_if(sessions, [](const SignIn& each) { return !each.name.empty(); }) > most_tokens)
      return problem(Status::conflict, "An account may have {} tokens. Revoke one first.", most_tokens);
    made = *std::ranges::find(sessions, std::to_underlying(*id), &SignIn::id);
    call.audit("token.create", "Made the token " + in_quotes(name));
    return account->id;
  });
  TROUPE_TRY(changed);
  made.token = token;
  return json_response(made.json());
}

}  // namespace

Outcome<std::string> start_session(Call& call, const Account& account) {
  std::string token = new_session_token();
  const auto session = store::add_session(call.sql(), account, sha256(token), details_of(call.request));
  if (!session) return wrong_credentials();
  call.caller = {account.id, *session, account.name, account.admin};
  call.audit("session.start", "Signed in");
  return token;
}

std::vector<Route> session_routes() {
  return {
      {"POST", "api/v1/sessions", Access::anyone, open_session, Callers::both, Work::hashing},
      {"DELETE", "api/v1/sessions/current", Access::account, sign_out},
      {"GET", "api/v1/me", Access::account, show_caller, Callers::both},
      {"PUT", "api/v1/me/password", Access::account, change_password, Callers::people, Work::hashing},
      {"POST", "api/v1/me/tokens", Access::account, add_token},
      {"GET", "api/v1/me/sessions", Access::account, list_sessions},
      {"DELETE", "api/v1/me/sessions", Access::account, end_sessions},
      {"DELETE", "api/v1/me/sessions/{session}", Access::account, end_session},
      {"GET", "api/v1/users/{name}/sessions", Access::admin, list_sessions},
      {"DELETE", "api/v1/users/{name}/sessions", Access::admin, end_sessions},
      {"DELETE", "api/v1/users/{name}/sessions/{session}", Access::admin, end_session},
  };
}

}  // namespace troupe::server
