// Making, changing and deleting accounts.
#include <fmt/ranges.h>

#include "core/base/text.hpp"
#include "protocol/keeping.hpp"
#include "server/accounts/credentials.hpp"
#include "server/agents/toolbox.hpp"
#include "server/cluster/bulletin.hpp"
#include "server/http/account_routes.hpp"
#include "server/store/agents.hpp"

namespace troupe::server {
namespace {

using protocol::Creation;
using Type = BodyKey::Type;

constexpr std::size_t projects_named = 10;

protocol::User user_of(const Account& account, const std::string& one_time_password = {}) {
  return {account.public_id,   account.name,        account.admin,
          account.disabled,    account.quota_bytes, account.must_change_password,
          account.permissions, account.created_at,  account.used_at,
          one_time_password};
}

/// The keys that a body gives, checked, with the password already hashed.
struct AccountEdit {
  Json body;
  std::optional<std::string> password_hash;
  std::string one_time_password;

  static Outcome<AccountEdit> read(const Call& call, bool is_new) {
    const Outcome<Json> body = call.body({{"name", Type::text, is_new},
                                          {"password", Type::text},
                                          {"generatePassword", Type::flag},
                                          {"mustChangePassword", Type::flag},
                                          {"admin", Type::flag},
                                          {"disabled", Type::flag},
                                          {"quotaBytes", Type::count},
                                          {key_of(Creation::projects)},
                                          {key_of(Creation::agents)},
                                          {key_of(Creation::releases)}});
    TROUPE_TRY(body);
    if (member(*body, "name") != nullptr) {
      TROUPE_TRY(valid(check_account_name(text_at(*body, "name"))));
    }
    for (const Creation each : protocol::creations) {
      if (!protocol::parse_permission(text_at(*body, key_of(each), "default")))
        return problem(Status::invalid, R"("{}" must be "default", "allowed" or "denied".)", key_of(each));
    }
    const bool given = member(*body, "password") != nullptr;
    if (flag_at(*body, "generatePassword")) {
      if (given) return problem(Status::invalid, R"(Give either "password" or "generatePassword".)");
      const auto made = OneTimePassword::make();
      return AccountEdit{*body, made.hash, made.text};
    }
    if (!given && is_new) return problem(Status::invalid, R"("password" is missing. "generatePassword" makes one up.)");
    if (!given) return AccountEdit{*body};
    const Outcome<std::string> hash = valid(hash_password(text_at(*body, "password"), call.services.settings));
    TROUPE_TRY(hash);
    return AccountEdit{*body, *hash};
  }

  Account applied_to(Account account) const {
    account.name = std::string(text_at(body, "name", account.name));
    account.admin = flag_at(body, "admin", account.admin);
    account.disabled = flag_at(body, "disabled", account.disabled);
    account.quota_bytes =
        static_cast<std::int64_t>(number_at(body, "quotaBytes", static_cast<double>(account.quota_bytes)));
    if (password_hash) {
      account.password_hash = *password_hash;
      account.must_change_password = !one_time_password.empty();
    }
    account.must_change_password = flag_at(body, "mustChangePassword", account.must_change_password);
    for (const Creation each : protocol::creations) {
      account.permissions[each] =
          protocol::parse_permission(text_at(body, key_of(each))).value_or(account.permissions[each]);
    }
    return account;
  }
};

void audit_differences(Call& call, const Account& before, const Account& after) {
  const std::string name = in_quotes(after.name);
  if (before.name != after.name)
    call.audit("account.rename", fmt::format("Renamed {} to {}", in_quotes(before.name), name));
  if (before.password_hash != after.password_hash) {
    call.audit("account.password", "Reset the password of " + name);
  } else if (before.must_change_password != after.must_change_password) {
    call.audit("account.password", fmt::format("{} {} to choose a new password",
                                               after.must_change_password ? "Required" : "No longer required", name));
  }
  if (!before.admin && after.admin) call.audit("account.promote", fmt::format("Made {} an administrator", name));
  if (before.admin && !after.admin) call.audit("account.demote", fmt::format("Made {} an ordinary account", name));
  if (!before.disabled && after.disabled) call.audit("account.disable", "Disabled " + name);
  if (before.disabled && !after.disabled) call.audit("account.enable", "Enabled " + name);
  if (before.quota_bytes != after.quota_bytes)
    call.audit("account.quota", fmt::format("Set the quota of {} to {}", name, protocol::size_text(after.quota_bytes)));
  for (const Creation each : protocol::creations) {
    if (before.permissions[each] == after.permissions[each]) continue;
    call.audit("account.permission",
               fmt::format("Set creating {} to {} for {}", name_of(each), name_of(after.permissions[each]), name));
  }
}

/// After a change to `changed`, in its transaction.
Outcome<> check_admin_remains(Sql& sql, const Account& changed) {
  if (store::has_enabled_admin(sql)) return {};
  return problem(Status::conflict, "{} is the last administrator. Make another one first.", in_quotes(changed.name));
}

Outcome<> check_nothing_in_care(Sql& sql, const Account& account) {
  const auto projects = store::projects_in_care(sql, account.id);
  if (projects.empty()) return {};
  std::vector<std::string> names;
  JsonArray listed;
  for (const auto& [id, name] : projects) {
    if (names.size() < projects_named) names.push_back(in_quotes(name));
    listed.push_back(JsonObject{{"id", id.text()}, {"name", name}});
  }
  if (projects.size() > names.size()) names.push_back(fmt::format("and {} more", projects.size() - names.size()));
  return std::unexpected(
      Problem{Status::conflict,
              fmt::format("{} must first hand over {}: {}. Projects in the trash count too.", in_quotes(account.name),
                          counted(projects.size(), "project"), fmt::join(names, ", ")),
              {{"projects", std::move(listed)}}});
}

Outcome<Response> list_accounts(Call& call) {
  JsonArray users;
  if (call.caller.admin) {
    for (const Account& account : store::all_accounts(call.sql())) users.push_back(user_of(account).json());
  } else {
    for (const std::string& name : store::teammates(call.sql(), call.caller.account))
      users.push_back(JsonObject{{"name", name}});
  }
  return json_response({{"users", std::move(users)}});
}

Outcome<Response> add_account(Call& call) {
  const Outcome<AccountEdit> edit = AccountEdit::read(call, true);
  TROUPE_TRY(edit);
  Account account = edit->applied_to({});
  const Outcome<> changed = call.change_rights([&]() -> Outcome<AccountId> {
    const std::optional<AccountId> id = store::add_account(call.sql(), account);
    if (!id) return problem(Status::conflict, "{}", name_taken(account.name));
    account = store::find_account(call.sql(), *id).value();
    call.audit("account.create", "Made the account " + in_quotes(account.name));
    audit_differences(call,
                      {.name = account.name,
                       .password_hash = account.password_hash,
                       .must_change_password = account.must_change_password},
                      account);
    return *id;
  });
  TROUPE_TRY(changed);
  return json_response(user_of(account, edit->one_time_password).json());
}

Outcome<Response> change_account(Call& call) {
  const Outcome<AccountEdit> edit = AccountEdit::read(call, false);
  TROUPE_TRY(edit);
  Account account;
  const Outcome<> changed = call.change_rights([&]() -> Outcome<AccountId> {
    Sql& sql = call.sql();
    const Outcome<Account> before = account_in_path(call);
    TROUPE_TRY(before);
    account = edit->applied_to(*before);
    const std::optional<Account> namesake = store::find_account(sql, account.name);
    if (namesake && namesake->id != account.id) return problem(Status::conflict, "{}", name_taken(account.name));
    store::save_account(sql, account);
    TROUPE_TRY(check_admin_remains(sql, *before));
    if (edit->password_hash) {
      store::end_sessions(sql, account.id, call.caller.session);
      store::forget_name(sql, name_key(account.name), false);
    }
    if (account.disabled) store::end_sessions(sql, account.id);
    audit_differences(call, *before, account);
    return account.id;
  });
  TROUPE_TRY(changed);
  return json_response(user_of(account, edit->one_time_password).json());
}

Outcome<Response> delete_account(Call& call) {
  std::set<ProjectId> lost_agents;
  const Outcome<> changed = call.change_rights([&]() -> Outcome<AccountId> {
    Sql& sql = call.sql();
    const Outcome<Account> account = account_in_path(call);
    TROUPE_TRY(account);
    if (account->id == call.caller.account)
      return problem(Status::conflict, "You cannot delete your own account. Another administrator can.");
    TROUPE_TRY(check_nothing_in_care(sql, *account));
    lost_agents = store::revoke_agents(sql, account->id);
    store::delete_account(sql, account->id);
    TROUPE_TRY(check_admin_remains(sql, *account));
    call.audit("account.delete", "Deleted the account " + in_quotes(account->name));
    return account->id;
  });
  TROUPE_TRY(changed);
  for (const ProjectId& project : lost_agents) {
    announce_proposals(call.services.rooms, project);
    call.services.bulletin.post(call.sql(), {.project = project});
  }
  return json_response({});
}

}  // namespace

std::vector<Route> account_routes() {
  std::vector<Route> routes{
      {"GET", "api/v1/users", Access::account, list_accounts},
      {"POST", "api/v1/users", Access::admin, add_account, Callers::people, Work::hashing},
      {"PATCH", "api/v1/users/{name}", Access::admin, change_account, Callers::people, Work::hashing},
      {"DELETE", "api/v1/users/{name}", Access::admin, delete_account},
  };
  for (const auto part : {session_routes, invitation_routes, enrolment_routes, oversight_routes})
    routes.append_range(part());
  return routes;
}

}  // namespace troupe::server
