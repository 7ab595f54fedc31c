#include "server/http/project_handlers.hpp"

#include "core/base/text.hpp"
#include "core/document/copy.hpp"
#include "core/formats/folder_layout.hpp"
#include "server/agents/mirror.hpp"
#include "server/http/permissions.hpp"
#include "server/store/usage.hpp"

namespace troupe::server {
namespace {

constexpr std::size_t name_letters = 200;

Outcome<> check_name(std::string_view name) { return check_line(name, name_letters, "A project's name"); }

/// A name with no room for the word stays as it is.
std::string name_of_copy(const std::string& name) {
  std::string longer = name + " copy";
  return check_name(longer) ? longer : name;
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
  TROUPE_TRY(check_may_create(call, Creation::projects));
  const Outcome<Json> body = call.body({{.name = "name", .required = true}});
  TROUPE_TRY(body);
  const std::string_view name = text_at(*body, "name");
  TROUPE_TRY(check_name(name));
  const Bytes state = Document().commit(founding_change()).value();

  Transaction transaction(call.sql());
  TROUPE_TRY(call.check_room(call.caller.account, std::ssize(state), "A new project"));
  call.project.id = ProjectId::random();
  store::add_project(call.sql(), call.project.id, name, call.caller.account, state);
  call.audit("project.create", fmt::format("Made the project {}", in_quotes(name)));
  transaction.commit();
  return project_response(call);
}

Outcome<Response> show_project(Call& call) { return json_response(json_of(call.project)); }

Outcome<Response> rename_project(Call& call) {
  const Outcome<Json> body = call.body({{.name = "name", .required = true}});
  TROUPE_TRY(body);
  const std::string_view name = text_at(*body, "name");
  TROUPE_TRY(check_name(name));
  if (name == call.project.name) return show_project(call);

  Transaction transaction(call.sql());
  store::rename_project(call.sql(), call.project.id, name);
  call.audit("project.rename",
             fmt::format("Renamed the project {} to {}", in_quotes(call.project.name), in_quotes(name)));
  transaction.commit();
  return project_response(call);
}

Outcome<JsonObject> live_records(Call& call) {
  const Result<Mirrors::Loan> mirror = call.services.mirrors.borrow(call.sql(), call.project.id);
  if (!mirror) return problem(Status::unavailable, "{}", mirror.error().message);
  return (**mirror).model().live_json();
}

Outcome<Response> duplicate_project(Call& call) {
  TROUPE_TRY(check_may_create(call, Creation::projects));
  const Outcome<Json> body = call.body({{.name = "name"}});
  TROUPE_TRY(body);
  const Project original = call.project;
  const std::string name(text_at(*body, "name", name_of_copy(original.name)));
  TROUPE_TRY(check_name(name));
  const Outcome<JsonObject> records = live_records(call);
  TROUPE_TRY(records);
  const Outcome<Bytes> state = valid(fresh_document(*records, call.services.settings.document_bytes));
  TROUPE_TRY(state);
  const std::set<std::string> files = files_named_by(*records);

  constexpr std::string_view what = "A copy of this project";
  // As for an upload, the quota is locked only once the bytes are in, and before the files.
  if (state->size() > part_bytes) {
    TROUPE_TRY(check_fit(store::usage_of(call.sql(), call.caller.account).quota, std::ssize(*state), what));
  }
  Transaction transaction(call.sql());
  call.project.id = ProjectId::random();
  store::add_project(call.sql(), call.project.id, name, call.caller.account, *state);
  protocol::Quota before = store::lock_quota(call.sql(), call.caller.account);
  before.used -= std::ssize(*state);
  TROUPE_TRY(check_fit(before, std::ssize(*state) + store::lock_files(call.sql(), original.id, files), what));
  store::share_files(call.sql(), original.id, call.project.id, files, call.caller.account);
  call.audit("project.duplicate", fmt::format("Made the project {} as a copy of {} ({})", in_quotes(name),
                                              in_quotes(original.name), original.id));
  transaction.commit();
  return project_response(call);
}

}  // namespace

JsonObject json_of(const Project& project) {
  JsonObject json{{"id", project.id.text()},         {"name", project.name},          {"role", name_of(project.role)},
                  {"updatedAt", project.updated_at}, {"keeper", project.keeper_name}, {"member", project.member}};
  if (!project.demo_link.empty()) json["demo"] = project.demo_link;
  return json;
}

Outcome<Response> project_response(Call& call) {
  const std::optional<Project> project = store::find_project(call.sql(), call.project.id, call.caller);
  if (!project) return problem(Status::not_found, "The project has just been deleted, or you are no longer a member.");
  return json_response(json_of(*project));
}

std::set<std::string> files_named_by(const JsonObject& records) {
  std::set<std::string> hashes;
  for (const auto& [hash, needed_by] : folder_layout::named_files(records)) hashes.insert(hash);
  return hashes;
}

std::vector<Route> project_routes() {
  std::vector<Route> routes{
      {"GET", "api/v1/projects", Access::account, list_projects, Callers::both},
      {"POST", "api/v1/projects", Access::account, add_project},
      {"GET", "api/v1/projects/{id}", Access::viewer, show_project, Callers::both},
      {"PATCH", "api/v1/projects/{id}", Access::owner, rename_project},
      {"POST", "api/v1/projects/{id}/duplicate", Access::viewer, duplicate_project, Callers::people, Work::slow},
  };
  for (const auto area : {member_routes, trash_routes, demo_routes, release_routes}) routes.append_range(area());
  return routes;
}

}  // namespace troupe::server
