#include "server/http/routes.hpp"

#include <fmt/ranges.h>

#include "core/base/text.hpp"
#include "server/accounts/credentials.hpp"
#include "server/agents/gate.hpp"
#include "server/base/long_work.hpp"
#include "server/cluster/leases.hpp"
#include "server/http/forwarding.hpp"
#include "server/http/permissions.hpp"
#include "server/http/route.hpp"
#include "server/mcp/endpoint.hpp"

namespace troupe::server {
namespace {

using protocol::Role;
using Parameters = decltype(Call::parameters);

/// For routes that need no token. Sign-ins queue for the hashers, each with its body in memory.
constexpr std::size_t open_body_bytes = std::size_t{16} * 1024;

/// A request that does ask for a WebSocket never gets as far as a handler.
Outcome<Response> ask_for_upgrade(Call& /*call*/) {
  return problem(Status::bad_request, "This address is a WebSocket. Join it with a y-websocket client.");
}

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
  const auto found = std::ranges::find_if(all_routes(), [&](const Route& route) {
    return route.method == request.method && match(route.pattern, request.path);
  });
  return found == all_routes().end() ? nullptr : &*found;
}

Response no_route(const Request& request) {
  std::vector<std::string_view> methods;
  for (const Route& route : all_routes()) {
    if (match(route.pattern, request.path)) methods.push_back(route.method);
  }
  const std::string path = in_quotes(fmt::format("/{}", fmt::join(request.path, "/")));
  if (methods.empty()) return error_response({Status::not_found, fmt::format("There is no route {}.", path)});
  const std::string allowed = fmt::to_string(fmt::join(methods, ", "));
  Response response = error_response({Status::method_not_allowed, fmt::format("{} takes only {}.", path, allowed)});
  response.headers.emplace_back("Allow", allowed);
  return response;
}

std::unexpected<Problem> no_project(std::string_view id) {
  return problem(Status::not_found, "There is no project {}, or you are no member of it.", in_quotes(id));
}

/// A paused agent may still speak MCP, where it is told so in words that its model reads.
Outcome<> admit_agent(Call& call, const Grant& grant, const Route& route) {
  if (grant.expired())
    return problem(Status::unauthorized, "This agent's token has expired. An owner can make a new one.");
  const auto named = call.parameters.find("id");
  if (named != call.parameters.end() && named->second != grant.project.text()) return no_project(named->second);
  if (route.callers == Callers::people) return problem(Status::forbidden, "Only a person may do this, not an agent.");
  if (route.callers == Callers::agents) return {};
  if (grant.paused) return problem(Status::forbidden, "This agent is paused. An owner of its project can resume it.");
  call.project = store::find_project(call.sql(), grant.project, call.caller).value();
  return {};
}

Outcome<> authenticate(Call& call, const Route& route) {
  const std::string& token = call.request.token;
  if (route.callers == Callers::agents && !is_agent_token(token)) {
    return problem(
        Status::unauthorized,
        "Send an agent's token as \"Authorization: Bearer TOKEN\". An owner makes one in the editor's Agents "
        "dialog, or with \"troupe agent create\".");
  }
  if (token.empty()) return problem(Status::unauthorized, "Sign in, and send \"Authorization: Bearer TOKEN\".");
  const std::optional<Caller> caller = identify(call.sql(), token);
  if (!caller) {
    return problem(
        Status::unauthorized, "{}",
        is_agent_token(token)
            ? "This agent's token is unknown or revoked, or its project is in the trash or no longer its maker's."
            : "The token is unknown, or its session has ended. Sign in again.");
  }
  call.caller = *caller;
  return caller->agent ? admit_agent(call, *caller->agent, route) : Outcome<>();
}

Outcome<> authorize(Call& call, const Route& route) {
  call.parameters = match(route.pattern, call.request.path).value();
  if (route.access == Access::anyone) return {};
  TROUPE_TRY(authenticate(call, route));
  TROUPE_TRY(check_password_chosen(call.caller, route));
  if (route.access == Access::admin && !call.caller.admin)
    return problem(Status::forbidden, "Only an administrator may do this.");
  if (route.access < Access::viewer) return {};

  const ProjectId id(call.parameters.at("id"));
  const std::optional<Project> project = store::find_project(call.sql(), id, call.caller);
  if (!project) return no_project(id.text());
  call.project = *project;
  if (route.access == Access::editor && !protocol::can_edit(project->role)) {
    return problem(Status::forbidden, "You are a viewer of this project, and cannot edit it.");
  }
  if (route.access == Access::owner && project->role != Role::owner) {
    return problem(Status::forbidden, "Only an owner of this project may do this.");
  }
  return {};
}

/// Neither is set for a call that any server can answer.
Outcome<Leases::Owner> find_owner(Call& call, const Route& route) {
  const auto named = call.parameters.find("id");
  const bool in_project = call.caller.agent || named != call.parameters.end();
  if (!in_project || route.work == Work::upload || route.work == Work::download) return {};
  const ProjectId project = call.caller.agent ? call.caller.agent->project : ProjectId(named->second);
  Leases::Owner owner = call.services.leases.find_owner(call.sql(), project);
  if (owner.other) TROUPE_TRY(check_forwardable(call.services, call.request, *owner.other));
  return owner;
}

/// Authorizes the call and runs `action`, turning any exception into a Problem.
Outcome<Response> attempt(Call& call, const Route& route, const std::function<Outcome<Response>()>& action) {
  if (call.services.stopping && route.work != Work::instant)
    return problem(call.request.forwarded ? Status::misdirected : Status::unavailable, "The server is stopping.");
  return guarded(fmt::format("{} /{}", route.method, route.pattern), [&]() -> Outcome<Response> {
    TROUPE_TRY(authorize(call, route));
    return action();
  });
}

/// An agent's turn lasts until the answer, which a handler may give later. A call that is passed on takes its turn at
/// the owner instead, or two servers could each wait for the other's.
Outcome<Response> run_at_owner(Call& call, const Route& route, const Gate::Turn& turn) {
  const Outcome<Leases::Owner> owner = find_owner(call, route);
  TROUPE_TRY(owner);
  if (owner->other) {
    forward_request(call.services, *owner->other, std::move(call.request), std::exchange(call.respond, nullptr),
                    std::bind_front(handle, std::ref(call.services)));
    return {};
  }
  call.respond = [respond = std::move(call.respond), turn](Response response) mutable { respond(std::move(response)); };
  return route.handler(call);
}

void run(Services& services, const Route& route, bool only_screen, Request request, Respond respond,
         const Gate::Turn& turn = {}) {
  Call call(services, std::move(request));
  call.respond = std::move(respond);
  Outcome<Response> outcome =
      attempt(call, route, [&] { return only_screen ? Response() : run_at_owner(call, route, turn); });
  if (call.respond) call.respond(response_of(std::move(outcome)));
}

void queue_for_turn(Services& services, const Route& route, Request request, Respond respond) {
  const std::string token = request.token;
  const std::size_t bytes = request.body.size();
  const auto shared = std::make_shared<Respond>(std::move(respond));
  auto task = [&services, &route, request = std::move(request), shared](const Gate::Turn& turn) mutable {
    if (!turn)
      return (*shared)(error_response(
          {Status::too_many,
           "This agent has used up its share of the server, so this call was dropped. Try again later."}));
    run(services, route, false, std::move(request), std::move(*shared), turn);
  };
  if (services.gate.enter(token, bytes, std::move(task))) return;
  (*shared)(error_response(
      {Status::too_many,
       fmt::format("This agent already has {} calls waiting, or too many bytes in them. Wait for their answers.",
                   services.settings.agent_queue)}));
}

void dispatch(Services& services, Request request, Respond respond, bool only_screen) {
  const Route* route = find_route(request);
  if (route == nullptr) return respond(no_route(request));
  if (route->callers == Callers::agents && mcp::is_foreign(request.headers)) {
    return respond(error_response({Status::forbidden, "A web page of another site may not call this address."}));
  }
  if (!only_screen && route->access != Access::anyone && is_agent_token(request.token)) {
    return queue_for_turn(services, *route, std::move(request), std::move(respond));
  }
  auto task = [&services, route, only_screen, request = std::move(request), respond = std::move(respond)]() mutable {
    const LongWork long_work(route->work == Work::download ? LongWork::unknown : request.body.size());
    run(services, *route, only_screen, std::move(request), std::move(respond));
  };
  if (route->work == Work::instant) return task();
  if (route->work == Work::slow) return services.slow.post(std::move(task));
  (route->work == Work::hashing ? services.hashers : services.workers).post(std::move(task));
}

}  // namespace

const std::vector<Route>& all_routes() {
  static const std::vector<Route> routes = [] {
    std::vector<Route> all{{"GET", "sync/{id}", Access::viewer, ask_for_upgrade, Callers::both}};
    for (const auto area : {operations_routes, account_routes, project_routes, content_routes, agent_routes,
                            history_routes, proposal_routes}) {
      all.append_range(area());
    }
    return all;
  }();
  return routes;
}

BodyLimit body_limit(const Settings& settings, const Request& request) {
  const Route* route = find_route(request);
  const bool upload = route != nullptr && route->work == Work::upload;
  std::size_t bytes = upload ? settings.file_bytes : settings.body_bytes;
  if (route != nullptr && route->access == Access::anyone) bytes = std::min(bytes, open_body_bytes);
  return {
      bytes,
      {Status::too_large, fmt::format("A {} may have at most {} bytes.", upload ? "file" : "request's body", bytes)}};
}

RouteName route_name(const Request& request) {
  const Route* route = find_route(request);
  return route == nullptr ? RouteName() : RouteName{route->method, route->pattern};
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

Outcome<Admission> admit(Services& services, Request& request) {
  const Route& route = *find_route(request);
  Call call(services, request);
  Admission admission;
  TROUPE_TRY(attempt(call, route, [&] {
    return find_owner(call, route).transform([&](const Leases::Owner& owner) {
      admission = {{.caller = call.caller, .role = call.project.role}, owner.other};
      return Response();
    });
  }));
  request.first_forwarded = call.request.first_forwarded;
  return admission;
}

}  // namespace troupe::server
