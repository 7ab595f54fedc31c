// Projects and their members.
#include "client/cli/visit.hpp"
#include "client/starters/starters.hpp"

namespace troupe::cli {
namespace {

using client::Api;

Outcome<> fill(const client::Login& login, const ProjectId& project, const Starter& starter) {
  const auto session = visit(login, project);
  TROUPE_TRY(session);
  return import_and_wait(**session, starter.make(ImportTarget::of((*session)->document().model())));
}

}  // namespace

Outcome<> create_project(const Arguments& arguments) {
  const auto login = signed_in(arguments);
  TROUPE_TRY(login);
  const auto project = Api(*login).create_project(arguments.name);
  TROUPE_TRY(project);
  if (const Starter* starter = find_starter(arguments.starter)) {
    if (auto filled = fill(*login, project->id, *starter); !filled) {
      filled.error().message += fmt::format(" The project {} was made, without its starter.", project->id);
      return filled;
    }
  }
  return Report{JsonObject{{"id", project->id.text()}}, {project->id.text()}};
}

Outcome<> list_projects(const Arguments& arguments) {
  const auto login = signed_in(arguments);
  TROUPE_TRY(login);
  const auto projects = Api(*login).projects();
  TROUPE_TRY(projects);
  Report report;
  JsonArray list;
  for (const auto& project : *projects) {
    const auto role = protocol::name_of(project.role);
    list.emplace_back(JsonObject{
        {"id", project.id.text()}, {"name", project.name}, {"role", role}, {"updatedAt", project.updated_at}});
    report.lines.push_back(fmt::format("{}  {:6}  {}", project.id, role, project.name));
  }
  report.json = JsonObject{{"projects", std::move(list)}};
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
