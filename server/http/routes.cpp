#include "server/http/routes.hpp"

#include <fmt/ranges.h>

#include <array>

#include "core/base/text.hpp"
#include "server/accounts/credentials.hpp"
#include "server/base/log.hpp"
#include "server/http/handlers.hpp"

namespace troupe::server {
namespace {

using protocol::Role;
using Parameters = decltype(Call::parameters);

/// For routes that need no token. Sign-ins queue for the hashers, each with its body in memory.
constexpr std::size_t open_body_bytes = std::size_t{16} * 1024;

/// Who may call a route. The last three are roles in the project that `{id}` names.
enum class Access { anyone, account, admin, viewer, editor, owner };
enum class Work { ordinary, instant, hashing, upload };

struct Route {
  std::string_view method;
  std::string_view pattern;
  Access access;
  handlers::Handler* handler;
  Work work = Work::ordinary;
};

Outcome<Response> report_health(Call& /*call*/) { return json_response({{"status", "ok"}}); }

Outcome<Response> report_readiness(Call& call) {
  call.sql();
  return report_health(call);
}

/// A request that does ask for a WebSocket never gets as far as a handler.
Outcome<Response> ask_for_upgrade(Call& /*call*/) {
  return problem(Status::bad_request, "This address is a WebSocket. Join it with a y-websocket client.");
}

// clang-format off
constexpr std::array routes = std::to_array<Route>({
    {"GET",    "healthz",                             Access::anyone,  report_health, Work::instant},
    {"GET",    "readyz",                              Access::anyone,  report_readiness},
    {"GET",    "sync/{id}",                           Access::viewer,  ask_for_upgrade},
    {"POST",   "api/v1/sessions",                     Access::anyone,  handlers::open_session, Work::hashing},
    {"DELETE", "api/v1/sessions/current",             Access::account, handlers::end_session},
    {"GET",    "api/v1/me",                           Access::account, handlers::show_caller},
    {"GET",    "api/v1/users",                        Access::account, handlers::list_accounts},
    {"POST",   "api/v1/users",                        Access::admin,   handlers::add_account, Work::hashing},
    {"PATCH",  "api/v1/users/{name}",                 Access::admin,   handlers::change_account, Work::hashing},
    {"GET",    "api/v1/projects",                     Access::account, handlers::list_projects},
    {"POST",   "api/v1/projects",                     Access::account, handlers::add_project},
    {"GET",    "api/v1/projects/{id}",                Access::viewer,  handlers::show_project},
    {"GET",    "api/v1/projects/{id}/members",        Access::viewer,  handlers::list_members},
    {"PUT",    "api/v1/projects/{id}/members/{name}", Access::owner,   handlers::set_member},
    {"DELETE", "api/v1/projects/{id}/members/{name}", Access::viewer,  handlers::remove_member},
    {"GET",    "api/v1/projects/{id}/records",        Access::viewer,  handlers::show_records},
    {"POST",   "api/v1/projects/{id}/edits",          Access::editor,  handlers::apply_plan},
    {"GET",    "api/v1/projects/{id}/files",          Access::viewer,  handlers::list_files},
    {"PUT",    "api/v1/projects/{id}/files/{sha256}", Access::editor,  handlers::put_file, Work::upload},
    {"GET",    "api/v1/projects/{id}/files/{sha256}", Access::viewer,  handlers::get_file},
});
// clang-format on

std::optional<Parameters> match(std::string_view pattern, const std::vector<std::string>& path) {
  Parameters parameters;
  auto segment = path.begin();
  for (const auto part : std::views::split(pattern, '/')) {
    const std::string_view wanted(part);
    if (segment == path.end()) return std::nullopt;
    if (wanted.starts_with('{') && is_storable_text(*segment)) {
      parameters.emplace(wanted.substr(1, wanted.size() - 2), *segment);
    } else if (wanted != *segment) {
      return std::nullopt;
    }
    ++segment;
  }
  return segment == path.end() ? std::optional(std::move(parameters)) : std::nullopt;
}

const Route* find_route(const Request& request) {
  const auto* const found = std::ranges::find_if(
      routes, [&](const Route& route) { return route.method == request.method && match(route.pattern, request.path); });
  return found == routes.end() ? nullptr : found;
}

Response no_route(const Request& request) {
  std::vector<std::string_view> methods;
  for (const Route& route : routes) {
    if (match(route.pattern, request.path)) methods.push_back(route.method);
  }
  const std::string path = in_quotes(fmt::format("/{}", fmt::join(request.path, "/")));
  if (methods.empty()) return error_response({Status::not_found, fmt::format("There is no route {}.", path)});
  const std::string allowed = fmt::to_string(fmt::join(methods, ", "));
  Response response = error_response({Status::method_not_allowed, fmt::format("{} takes only {}.", path, allowed)});
  response.headers.emplace_back("Allow", allowed);
  return response;
}

Outcome<> authorize(Call& call, const Route& route) {
  call.parameters = match(route.pattern, call.request.path).value();
  if (route.access == Access::anyone) return {};
  if (call.request.token.empty())
    return problem(Status::unauthorized, "Sign in, and send \"Authorization: Bearer TOKEN\".");
  const std::optional<Caller> caller = identify(call.sql(), call.request.token);
  if (!caller) return problem(Status::unauthorized, "The token is unknown, or its session has ended. Sign in again.");
  call.caller = *caller;
  if (route.access == Access::admin && !caller->admin)
    return problem(Status::forbidden, "Only an administrator may do this.");
  if (route.access < Access::viewer) return {};

  const ProjectId id(call.parameters.at("id"));
  const std::optional<Project> project = store::find_project(call.sql(), id, *caller);
  if (!project)
    return problem(Status::not_found, "There is no project {}, or you are no member of it.", in_quotes(id.text()));
  call.project = *project;
  if (route.access == Access::editor && !protocol::can_edit(project->role)) {
    return problem(Status::forbidden, "You are a viewer of this project, and cannot edit it.");
  }
  if (route.access == Access::owner && project->role != Role::owner) {
    return problem(Status::forbidden, "Only an owner of this project may do this.");
  }
  return {};
}

/// Authorizes the call and runs `handler`, turning any exception into a Problem.
Outcome<Response> attempt(Call& call, const Route& route, handlers::Handler* handler) {
  if (call.services.stopping && route.work != Work::instant)
    return problem(Status::unavailable, "The server is stopping.");
  try {
    TROUPE_TRY(authorize(call, route));
    return handler(call);
  } catch (const std::exception& fault) {
    const auto* from_database = dynamic_cast<const DatabaseError*>(&fault);
    if (from_database != nullptr && from_database->away)
      return problem(Status::unavailable, "The database is away. Try again.");
    log::error("{} /{} failed: {}", route.method, route.pattern, fault.what());
    return problem(Status::internal, "The server failed. Its log says why.");
  }
}

Outcome<Response> do_nothing(Call& /*call*/) { return {}; }

void dispatch(Services& services, Request request, Respond respond, bool only_screen) {
  const Route* route = find_route(request);
  if (route == nullptr) return respond(no_route(request));
  auto task = [&services, route, only_screen, request = std::move(request), respond = std::move(respond)]() mutable {
    Call call(services, std::move(request));
    call.respond = std::move(respond);
    Outcome<Response> outcome = attempt(call, *route, only_screen ? do_nothing : route->handler);
    if (call.respond) call.respond(outcome ? std::move(*outcome) : error_response(outcome.error()));
  };
  if (route->work == Work::instant) return task();
  (route->work == Work::hashing ? services.hashers : services.workers).post(std::move(task));
}

}  // namespace

BodyLimit body_limit(const Settings& settings, const Request& request) {
  const Route* route = find_route(request);
  const bool upload = route != nullptr && route->work == Work::upload;
  std::size_t bytes = upload ? settings.file_bytes : settings.body_bytes;
  if (route != nullptr && route->access == Access::anyone) bytes = std::min(bytes, open_body_bytes);
  return {
      bytes,
      {Status::too_large, fmt::format("A {} may have at most {} bytes.", upload ? "file" : "request's body", bytes)}};
}

void handle(Services& services, Request request, Respond respond) {
  dispatch(services, std::move(request), std::move(respond), false);
}

void screen(Services& services, Request request, Respond respond) {
  dispatch(services, std::move(request), std::move(respond), true);
}

std::optional<ProjectId> sync_target(const Request& request) {
  const Route* route = find_route(request);
  if (route == nullptr || route->handler != ask_for_upgrade) return std::nullopt;
  return ProjectId(request.path.back());
}

Outcome<Member> admit(Services& services, Request request) {
  const Route& route = *find_route(request);
  Call call(services, std::move(request));
  TROUPE_TRY(attempt(call, route, do_nothing));
  return Member{.caller = call.caller, .role = call.project.role};
}

}  // namespace troupe::server
