// Who works on a project, and which of its owners keeps it.
#include "core/base/text.hpp"
#include "server/http/project_handlers.hpp"
#include "server/store/usage.hpp"

namespace troupe::server {
namespace {

using protocol::Role;

JsonObject member_json(const Membership& member) { return {{"name", member.name}, {"role", name_of(member.role)}}; }

Outcome<Account> account_named(Call& call, std::string_view name) {
  std::optional<Account> account = is_storable_text(name) ? store::find_account(call.sql(), name) : std::nullopt;
  if (!account) return problem(Status::not_found, "There is no account named {}.", in_quotes(name));
  return *std::move(account);
}

/// Reads the project again, since a hand-over or its deletion may have come before the rights were locked.
Outcome<> reread_project(Call& call) {
  const std::optional<Project> project = store::find_project(call.sql(), call.project.id, call.caller);
  if (!project) return problem(Status::not_found, "The project has just been deleted, or you are no longer a member.");
  call.project = *project;
  return {};
}

/// Gives the project to the first of `heirs` who has room for it. An administrator may go past a quota.
Outcome<> pass_keeping(Call& call, const std::vector<AccountId>& heirs) {
  const std::int64_t bytes = store::usage_of(call.sql(), call.project.id).projects.at(0).total();
  const auto room = [&](AccountId heir) { return call.check_room(heir, bytes, "This project"); };
  const auto roomy = std::ranges::find_if(heirs, [&](AccountId heir) { return room(heir).has_value(); });
  const AccountId heir = roomy != heirs.end() ? *roomy : heirs.front();
  if (roomy == heirs.end() && !call.caller.admin) {
    TROUPE_TRY(room(heir));
  }
  store::set_keeper(call.sql(), call.project.id, heir);
  call.audit("project.hand_over", fmt::format("Handed the project {} over from {} to {}", in_quotes(call.project.name),
                                              in_quotes(call.project.keeper_name),
                                              in_quotes(store::usage_of(call.sql(), heir).quota.account)));
  return {};
}

void audit_member(Call& call, std::string_view name, std::optional<Role> role) {
  const std::string project = in_quotes(call.project.name);
  if (!role)
    return call.audit("member.remove", fmt::format("Removed {} from the project {}", in_quotes(name), project));
  call.audit("member.set",
             fmt::format("Gave {} the role {} in the project {}", in_quotes(name), name_of(*role), project));
}

/// Gives the account in the path a role, or none. Returns its name as it is stored.
Outcome<std::string> change_member(Call& call, std::optional<Role> role) {
  std::string name = call.parameters.at("name");
  const auto change = [&]() -> Outcome<AccountId> {
    TROUPE_TRY(reread_project(call));
    const Outcome<Account> account = account_named(call, name);
    TROUPE_TRY(account);
    name = account->name;
    if (call.project.role != Role::owner && (role || account->id != call.caller.account)) {
      return problem(Status::forbidden, "Only an owner of this project may change another member.");
    }
    const std::vector<Membership> members = store::members_of(call.sql(), call.project.id);
    const auto before = std::ranges::find(members, name, &Membership::name);
    if (before == members.end() ? !role : before->role == role) return account->id;

    store::set_member(call.sql(), call.project.id, account->id, role);
    const std::vector<AccountId> owners = store::owners_of(call.sql(), call.project.id);
    if (owners.empty()) {
      return problem(Status::conflict, "{} is the project's last owner. Make another one first.", in_quotes(name));
    }
    if (owners.front() != call.project.keeper) {
      TROUPE_TRY(pass_keeping(call, owners));
    }
    audit_member(call, name, role);
    return account->id;
  };
  TROUPE_TRY(call.change_rights(change));
  return name;
}

Outcome<Response> list_members(Call& call) {
  JsonArray members;
  for (const Membership& member : store::members_of(call.sql(), call.project.id)) {
    members.push_back(member_json(member));
  }
  return json_response({{"members", std::move(members)}});
}

Outcome<Response> set_member(Call& call) {
  const Outcome<Json> body = call.body({{.name = "role", .required = true}});
  TROUPE_TRY(body);
  const std::optional<Role> role = protocol::parse_role(text_at(*body, "role"));
  if (!role) {
    return problem(Status::invalid, R"({} is not a role. Use "owner", "editor" or "viewer".)",
                   in_quotes(text_at(*body, "role")));
  }
  const Outcome<std::string> name = change_member(call, role);
  TROUPE_TRY(name);
  return json_response(member_json({*name, *role}));
}

Outcome<Response> remove_member(Call& call) {
  if (call.project.role != Role::owner && lowered(call.parameters.at("name")) != lowered(call.caller.name)) {
    return problem(Status::forbidden, "Only an owner of this project may remove another member.");
  }
  TROUPE_TRY(change_member(call, std::nullopt));
  return json_response({});
}

Outcome<Response> hand_over(Call& call) {
  const Outcome<Json> body = call.body({{.name = "name", .required = true}});
  TROUPE_TRY(body);
  const auto change = [&]() -> Outcome<AccountId> {
    TROUPE_TRY(reread_project(call));
    if (!call.caller.admin && call.caller.account != call.project.keeper) {
      return problem(Status::forbidden, "Only {}, who keeps this project, or an administrator may hand it over.",
                     in_quotes(call.project.keeper_name));
    }
    const Outcome<Account> heir = account_named(call, text_at(*body, "name"));
    TROUPE_TRY(heir);
    if (heir->id == call.project.keeper) return heir->id;
    if (heir->disabled) return problem(Status::conflict, "The account {} is disabled.", in_quotes(heir->name));
    TROUPE_TRY(pass_keeping(call, {heir->id}));
    return heir->id;
  };
  TROUPE_TRY(call.change_rights(change));
  return project_response(call);
}

}  // namespace

std::vector<Route> member_routes() {
  return {
      {"GET", "api/v1/projects/{id}/members", Access::viewer, list_members},
      {"PUT", "api/v1/projects/{id}/members/{name}", Access::owner, set_member},
      {"DELETE", "api/v1/projects/{id}/members/{name}", Access::viewer, remove_member},
      {"PUT", "api/v1/projects/{id}/keeper", Access::owner, hand_over},
  };
}

}  // namespace troupe::server
