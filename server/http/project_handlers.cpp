#include "core/base/text.hpp"
#include "core/document/document.hpp"
#include "server/http/route.hpp"

namespace troupe::server {
namespace {

using protocol::Role;

constexpr std::size_t name_letters = 200;

JsonObject json_of(const Project& project) {
  return {{"id", project.id.text()},
          {"name", project.name},
          {"role", name_of(project.role)},
          {"updatedAt", project.updated_at}};
}

JsonObject json_of(const Membership& member) { return {{"name", member.name}, {"role", name_of(member.role)}}; }

/// Gives the account in the path a role, or none. Returns its name as it is stored.
Outcome<std::string> change_member(Call& call, std::optional<Role> role) {
  std::string name = call.parameters.at("name");
  TROUPE_TRY(call.change_rights([&]() -> Outcome<AccountId> {
    const std::optional<Account> account = store::find_account(call.sql(), name);
    if (!account) return problem(Status::not_found, "There is no account named {}.", in_quotes(name));
    name = account->name;
    store::set_member(call.sql(), call.project.id, account->id, role);
    if (!store::has_owner(call.sql(), call.project.id)) {
      return problem(Status::conflict, "{} is the project's last owner. Make another one first.", in_quotes(name));
    }
    return account->id;
  }));
  return name;
}

Outcome<Response> list_projects(Call& call) {
  JsonArray projects;
  if (call.caller.agent) {
    projects.push_back(json_of(call.project));
  } else {
    for (const Project& project : store::projects_of(call.sql(), call.caller)) projects.push_back(json_of(project));
  }
  return json_response({{"projects", std::move(projects)}});
}

Outcome<Response> add_project(Call& call) {
  const Outcome<Json> body = call.body({{.name = "name", .required = true}});
  TROUPE_TRY(body);
  const std::string_view name = text_at(*body, "name");
  if (name.find_first_not_of(' ') == std::string_view::npos || printable(name, name_letters) != name) {
    return problem(Status::invalid, "A project's name is one line of 1 to {} characters.", name_letters);
  }
  const ProjectId id = ProjectId::random();
  store::add_project(call.sql(), id, name, call.caller.account, Document().commit(founding_change()).value());
  return json_response(json_of(store::find_project(call.sql(), id, call.caller).value()));
}

Outcome<Response> show_project(Call& call) { return json_response(json_of(call.project)); }

Outcome<Response> list_members(Call& call) {
  JsonArray members;
  for (const Membership& member : store::members_of(call.sql(), call.project.id)) members.push_back(json_of(member));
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
  return json_response(json_of(Membership{*name, *role}));
}

Outcome<Response> remove_member(Call& call) {
  if (call.project.role != Role::owner && lowered(call.parameters.at("name")) != lowered(call.caller.name)) {
    return problem(Status::forbidden, "Only an owner of this project may remove another member.");
  }
  TROUPE_TRY(change_member(call, std::nullopt));
  return json_response({});
}

}  // namespace

std::vector<Route> project_routes() {
  return {
      {"GET", "api/v1/projects", Access::account, list_projects, Callers::both},
      {"POST", "api/v1/projects", Access::account, add_project},
      {"GET", "api/v1/projects/{id}", Access::viewer, show_project, Callers::both},
      {"GET", "api/v1/projects/{id}/members", Access::viewer, list_members},
      {"PUT", "api/v1/projects/{id}/members/{name}", Access::owner, set_member},
      {"DELETE", "api/v1/projects/{id}/members/{name}", Access::viewer, remove_member},
  };
}

}  // namespace troupe::server
