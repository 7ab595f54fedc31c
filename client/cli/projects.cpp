// Projects, their members and demos.
#include "client/cli/projects.hpp"

#include "client/cli/visit.hpp"
#include "client/link/projects_api.hpp"
#include "client/starters/starters.hpp"

namespace troupe::cli {
namespace {

using client::Api;
using client::ProjectInfo;

Outcome<Api> api_of(const Arguments& arguments) {
  return signed_in(arguments).transform([](const client::Login& login) { return Api(login); });
}

JsonObject json_of(const ProjectInfo& project) {
  JsonObject json{{"id", project.id.text()},         {"name", project.name},     {"role", name_of(project.role)},
                  {"updatedAt", project.updated_at}, {"keeper", project.keeper}, {"member", project.member}};
  if (project.demo) json["demo"] = project.demo.text();
  if (!project.trashed_at.empty()) {
    json["trashedAt"] = project.trashed_at;
    json["expiresAt"] = project.expires_at;
  }
  return json;
}

Report list_of(const std::vector<ProjectInfo>& projects, const std::function<std::string(const ProjectInfo&)>& detail) {
  Report report;
  JsonArray list;
  for (const ProjectInfo& project : projects) {
    list.emplace_back(json_of(project));
    report.lines.push_back(fmt::format("{}  {:6}  {}", project.id, detail(project), project.name));
  }
  report.json = JsonObject{{"projects", std::move(list)}};
  return report;
}

Outcome<> fill(const client::Login& login, const ProjectId& project, const Starter& starter) {
  const auto session = visit(login, project);
  TROUPE_TRY(session);
  return import_and_wait(login, **session, starter.make(ImportTarget::of((*session)->document().model())));
}

}  // namespace

Outcome<ProjectId> create_with_starter(const client::Login& login, std::string_view name, std::string_view starter) {
  const auto project = Api(login).create_project(name);
  TROUPE_TRY(project);
  if (const Starter* found = find_starter(starter)) {
    if (auto filled = fill(login, project->id, *found); !filled) {
      filled.error().message += fmt::format(" The project {} was made, without its starter.", project->id);
      return std::unexpected(filled.error());
    }
  }
  return project->id;
}

Outcome<> create_project(const Arguments& arguments) {
  const auto login = signed_in(arguments);
  TROUPE_TRY(login);
  const auto id = create_with_starter(*login, arguments.name, arguments.starter);
  TROUPE_TRY(id);
  return Report{JsonObject{{"id", id->text()}}, {id->text()}};
}

Outcome<> list_projects(const Arguments& arguments) {
  const auto login = signed_in(arguments);
  TROUPE_TRY(login);
  const auto projects = Api(*login).projects();
  TROUPE_TRY(projects);
  return list_of(*projects,
                 [](const ProjectInfo& one) { return std::string(one.member ? name_of(one.role) : "admin"); });
}

Outcome<> rename_project(const Arguments& arguments) {
  const auto api = api_of(arguments);
  TROUPE_TRY(api);
  const auto project = client::rename_project(*api, ProjectId(arguments.project), arguments.name);
  TROUPE_TRY(project);
  return Report{json_of(*project), {fmt::format("The project is now called {}.", project->name)}};
}

Outcome<> duplicate_project(const Arguments& arguments) {
  const auto api = api_of(arguments);
  TROUPE_TRY(api);
  const auto project = client::duplicate_project(*api, ProjectId(arguments.project), arguments.name);
  TROUPE_TRY(project);
  return Report{json_of(*project), {project->id.text()}};
}

Outcome<> hand_over_project(const Arguments& arguments) {
  const auto api = api_of(arguments);
  TROUPE_TRY(api);
  const auto project = client::hand_over_project(*api, ProjectId(arguments.project), arguments.name);
  TROUPE_TRY(project);
  return Report{json_of(*project), {fmt::format("{} now keeps {}.", project->keeper, project->name)}};
}

Outcome<> restore_project(const Arguments& arguments) {
  const auto api = api_of(arguments);
  TROUPE_TRY(api);
  const auto project = client::restore_project(*api, ProjectId(arguments.project));
  TROUPE_TRY(project);
  return Report{json_of(*project), {fmt::format("{} is back.", project->name)}};
}

Outcome<> offer_demo(const Arguments& arguments) {
  const auto api = api_of(arguments);
  TROUPE_TRY(api);
  const auto project = client::offer_demo(*api, ProjectId(arguments.project));
  TROUPE_TRY(project);
  return Report{json_of(*project), {fmt::format("Guests can now open a copy of {} as it is now.", project->name)}};
}

Outcome<> withdraw_demo(const Arguments& arguments) {
  const auto api = api_of(arguments);
  TROUPE_TRY(api);
  const auto project = client::withdraw_demo(*api, ProjectId(arguments.project));
  TROUPE_TRY(project);
  return Report{json_of(*project), {fmt::format("{} is no longer a demo.", project->name)}};
}

Outcome<> delete_project(const Arguments& arguments) {
  const auto api = api_of(arguments);
  TROUPE_TRY(api);
  TROUPE_TRY(client::trash_project(*api, ProjectId(arguments.project)));
  return Report{JsonObject{{"id", arguments.project}},
                {"The project is in the trash. \"troupe project restore\" brings it back."}};
}

Outcome<> list_deleted_projects(const Arguments& arguments) {
  const auto api = api_of(arguments);
  TROUPE_TRY(api);
  const auto projects = client::trashed_projects(*api);
  TROUPE_TRY(projects);
  return list_of(*projects, [](const ProjectInfo& project) { return "until " + project.expires_at; });
}

Outcome<> destroy_project(const Arguments& arguments) {
  const auto api = api_of(arguments);
  TROUPE_TRY(api);
  TROUPE_TRY(client::destroy_project(*api, ProjectId(arguments.project)));
  return Report{JsonObject{{"id", arguments.project}}, {"The project is deleted for good."}};
}

Outcome<> list_demos(const Arguments& arguments) {
  const auto login = arguments.profile.login();
  TROUPE_TRY(login);
  const auto demos = client::list_demos(Api({.server = login->server}));
  TROUPE_TRY(demos);
  Report report;
  JsonArray list;
  for (const client::Demo& demo : *demos) {
    list.emplace_back(JsonObject{{"link", demo.link.text()}, {"name", demo.name}, {"offeredAt", demo.offered_at}});
    report.lines.push_back(fmt::format("{}  {}", demo.link, demo.name));
  }
  report.json = JsonObject{{"demos", std::move(list)}};
  return report;
}

Outcome<> add_member(const Arguments& arguments) {
  const auto role = protocol::parse_role(arguments.role);
  if (!role) return wrong_usage("--role is owner, editor or viewer.");
  const auto login = signed_in(arguments);
  TROUPE_TRY(login);
  TROUPE_TRY(Api(*login).set_member(ProjectId(arguments.project), {arguments.name, *role}));
  return Report{JsonObject{{"name", arguments.name}, {"role", arguments.role}},
                {fmt::format("{} is a member, with the role {}.", arguments.name, arguments.role)}};
}

Outcome<> remove_member(const Arguments& arguments) {
  const auto login = signed_in(arguments);
  TROUPE_TRY(login);
  TROUPE_TRY(Api(*login).remove_member(ProjectId(arguments.project), arguments.name));
  return Report{JsonObject{{"name", arguments.name}}, {fmt::format("{} is no longer a member.", arguments.name)}};
}

Outcome<> list_members(const Arguments& arguments) {
  const auto login = signed_in(arguments);
  TROUPE_TRY(login);
  const auto members = Api(*login).members(ProjectId(arguments.project));
  TROUPE_TRY(members);
  Report report;
  JsonArray list;
  for (const auto& one : *members) {
    list.emplace_back(JsonObject{{"name", one.name}, {"role", protocol::name_of(one.role)}});
    report.lines.push_back(fmt::format("{:6}  {}", protocol::name_of(one.role), one.name));
  }
  report.json = JsonObject{{"members", std::move(list)}};
  return report;
}

}  // namespace troupe::cli
