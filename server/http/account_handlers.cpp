#include "core/base/text.hpp"
#include "server/accounts/credentials.hpp"
#include "server/base/log.hpp"
#include "server/http/route.hpp"

namespace troupe::server {
namespace {

using Type = BodyKey::Type;

JsonObject json_of(const Account& account) {
  return {{"name", account.name},
          {"admin", account.admin},
          {"disabled", account.disabled},
          {"quotaBytes", account.quota_bytes}};
}

/// The keys that a body gives, checked, with the password already hashed.
struct AccountEdit {
  Json body;
  std::optional<std::string> password_hash;

  static Outcome<AccountEdit> read(const Call& call, bool is_new) {
    Outcome<Json> body = call.body({{"name", Type::text, is_new},
                                    {"password", Type::text, is_new},
                                    {"admin", Type::flag},
                                    {"disabled", Type::flag},
                                    {"quotaBytes", Type::count}});
    TROUPE_TRY(body);
    if (member(*body, "name") != nullptr) {
      TROUPE_TRY(valid(check_account_name(text_at(*body, "name"))));
    }
    if (member(*body, "password") == nullptr) return AccountEdit{.body = std::move(*body)};
    const Outcome<std::string> hash = valid(hash_password(text_at(*body, "password"), call.services.settings));
    TROUPE_TRY(hash);
    return AccountEdit{.body = std::move(*body), .password_hash = *hash};
  }

  Account applied_to(const Account& account) const {
    const double quota = number_at(body, "quotaBytes", static_cast<double>(account.quota_bytes));
    return {.id = account.id,
            .name = std::string(text_at(body, "name", account.name)),
            .password_hash = password_hash.value_or(account.password_hash),
            .admin = flag_at(body, "admin", account.admin),
            .disabled = flag_at(body, "disabled", account.disabled),
            .quota_bytes = static_cast<std::int64_t>(quota)};
  }
};

std::unexpected<Problem> name_taken(std::string_view name) {
  return problem(Status::conflict, "There is already an account named {}.", in_quotes(name));
}

Outcome<Response> open_session(Call& call) {
  const Outcome<Json> body = call.body({{"name", Type::text, true}, {"password", Type::text, true}});
  TROUPE_TRY(body);
  const auto token = sign_in(call.sql(), text_at(*body, "name"), text_at(*body, "password"), call.services.settings);
  if (!token) return problem(Status::unauthorized, "The name or the password is wrong, or the account is disabled.");
  return json_response({{"token", *token}});
}

Outcome<Response> end_session(Call& call) {
  TROUPE_TRY(call.change_rights([&]() -> Outcome<AccountId> {
    store::end_session(call.sql(), call.caller.session);
    return call.caller.account;
  }));
  return json_response({});
}

Outcome<Response> show_caller(Call& call) {
  return json_response({{"name", call.caller.name}, {"admin", call.caller.admin}});
}

Outcome<Response> list_accounts(Call& call) {
  JsonArray users;
  if (call.caller.admin) {
    for (const Account& account : store::all_accounts(call.sql())) users.push_back(json_of(account));
  } else {
    for (const std::string& name : store::teammates(call.sql(), call.caller.account))
      users.push_back(JsonObject{{"name", name}});
  }
  return json_response({{"users", std::move(users)}});
}

Outcome<Response> add_account(Call& call) {
  const Outcome<AccountEdit> edit = AccountEdit::read(call, true);
  TROUPE_TRY(edit);
  const Account account = edit->applied_to({});
  if (!store::add_account(call.sql(), account)) return name_taken(account.name);
  log::info("{} added the account {}.", call.caller.name, account.name);
  return json_response(json_of(account));
}

Outcome<Response> change_account(Call& call) {
  const Outcome<AccountEdit> edit = AccountEdit::read(call, false);
  TROUPE_TRY(edit);
  const std::string& name = call.parameters.at("name");
  Account account;
  TROUPE_TRY(call.change_rights([&]() -> Outcome<AccountId> {
    Sql& sql = call.sql();
    const std::optional<Account> before = store::find_account(sql, name);
    if (!before) return problem(Status::not_found, "There is no account named {}.", in_quotes(name));
    account = edit->applied_to(*before);
    const std::optional<Account> namesake = store::find_account(sql, account.name);
    if (namesake && namesake->id != account.id) return name_taken(account.name);
    store::save_account(sql, account);
    if (!store::has_enabled_admin(sql)) {
      return problem(Status::conflict, "{} is the last administrator. Make another one first.",
                     in_quotes(before->name));
    }
    if (edit->password_hash) store::end_sessions(sql, account.id, call.caller.session);
    if (account.disabled) store::end_sessions(sql, account.id);
    return account.id;
  }));
  log::info("{} changed the account {}.", call.caller.name, account.name);
  return json_response(json_of(account));
}

}  // namespace

std::vector<Route> account_routes() {
  return {
      {"POST", "api/v1/sessions", Access::anyone, open_session, Callers::both, Work::hashing},
      {"DELETE", "api/v1/sessions/current", Access::account, end_session},
      {"GET", "api/v1/me", Access::account, show_caller, Callers::both},
      {"GET", "api/v1/users", Access::account, list_accounts},
      {"POST", "api/v1/users", Access::admin, add_account, Callers::people, Work::hashing},
      {"PATCH", "api/v1/users/{name}", Access::admin, change_account, Callers::people, Work::hashing},
  };
}

}  // namespace troupe::server
