#include "core/base/text.hpp"
#include "server/accounts/credentials.hpp"
#include "server/agents/toolbox.hpp"
#include "server/http/account_routes.hpp"
#include "server/http/permissions.hpp"
#include "server/http/route.hpp"
#include "server/store/agents.hpp"

namespace troupe::server {
namespace {

using protocol::Agent;
using protocol::AgentRole;
using Type = BodyKey::Type;

constexpr std::size_t most_agents = 100;

Outcome<AgentRole> role_in(const Json& body) {
  const std::string_view name = text_at(body, "role");
  if (const auto role = protocol::parse_agent_role(name)) return *role;
  return problem(Status::invalid, R"({} is not an agent's role. Use "editor", "proposer" or "viewer".)",
                 in_quotes(name));
}

std::string free_name(std::string_view wanted, const std::vector<Agent>& others) {
  std::string name(wanted);
  for (int number = 2; std::ranges::contains(others, name, &Agent::name); ++number)
    name = fmt::format("{} {}", wanted, number);
  return name;
}

std::string described(const Call& call, const Agent& agent) {
  return fmt::format("the agent {} of {}", in_quotes(agent.name), in_quotes(call.project.name));
}

Outcome<StoredAgent> agent_in_path(Call& call) {
  const protocol::AgentId id(call.parameters.at("agent"));
  const std::optional<StoredAgent> found = store::find_agent(call.sql(), call.project.id, id);
  if (!found || found->revoked)
    return problem(Status::not_found, "This project has no agent {}.", in_quotes(id.text()));
  return *found;
}

Outcome<Response> list_agents(Call& call) {
  JsonArray agents;
  for (const Agent& agent : store::agents_of(call.sql(), call.project.id)) agents.push_back(agent.json());
  return json_response({{"agents", std::move(agents)}});
}

Outcome<Response> add_agent(Call& call) {
  TROUPE_TRY(check_may_create(call, Creation::agents));
  const Outcome<Json> body =
      call.body({{"name", Type::text, true}, {"role", Type::text, true}, {"expiresInSeconds", Type::count}});
  TROUPE_TRY(body);
  const std::string_view name = text_at(*body, "name");
  TROUPE_TRY(check_label(name, "An agent's name"));
  const Outcome<AgentRole> role = role_in(*body);
  TROUPE_TRY(role);
  const Outcome<std::chrono::seconds> lifetime = lifetime_in(*body);
  TROUPE_TRY(lifetime);
  const std::string token = new_agent_token();
  const auto id = protocol::AgentId::random();
  const Outcome<> changed = call.change_rights([&]() -> Outcome<AccountId> {
    const std::vector<Agent> others = store::agents_of(call.sql(), call.project.id);
    if (others.size() >= most_agents)
      return problem(Status::conflict, "A project may have {} agents. Revoke one first.", most_agents);
    const Agent made{id, free_name(name, others), *role};
    store::add_agent(call.sql(), call.project.id, call.caller.account, made, sha256(token), *lifetime);
    call.audit("agent.create", fmt::format("Made {}, as {}", described(call, made), name_of(*role)));
    return call.caller.account;
  });
  TROUPE_TRY(changed);
  Agent agent = store::find_agent(call.sql(), call.project.id, id).value().agent;
  agent.token = token;
  return json_response(agent.json());
}

Outcome<Response> change_agent(Call& call) {
  const Outcome<Json> body = call.body({{"paused", Type::flag}, {"role", Type::text}});
  TROUPE_TRY(body);
  if (call.project.role != protocol::Role::owner && *body != Json(JsonObject{{"paused", true}})) {
    return problem(Status::forbidden, "An editor may pause an agent. Only an owner may resume it or change its role.");
  }
  Agent agent;
  const Outcome<> changed = call.change_rights([&]() -> Outcome<AccountId> {
    const Outcome<StoredAgent> found = agent_in_path(call);
    TROUPE_TRY(found);
    agent = found->agent;
    const Outcome<AgentRole> role = member(*body, "role") != nullptr ? role_in(*body) : agent.role;
    TROUPE_TRY(role);
    agent.role = *role;
    agent.paused = flag_at(*body, "paused", agent.paused);
    store::save_agent(call.sql(), agent);
    if (agent.role != found->agent.role)
      call.audit("agent.role", fmt::format("Gave {} the role {}", described(call, agent), name_of(agent.role)));
    if (agent.paused != found->agent.paused) {
      call.audit(agent.paused ? "agent.pause" : "agent.resume",
                 fmt::format("{} {}", agent.paused ? "Paused" : "Resumed", described(call, agent)));
    }
    return found->maker;
  });
  TROUPE_TRY(changed);
  return json_response(agent.json());
}

Outcome<Response> revoke_agent(Call& call) {
  const Outcome<> changed = call.change_rights([&]() -> Outcome<AccountId> {
    const Outcome<StoredAgent> found = agent_in_path(call);
    TROUPE_TRY(found);
    store::revoke_agent(call.sql(), found->agent.id);
    call.audit("agent.revoke", "Revoked " + described(call, found->agent));
    return found->maker;
  });
  TROUPE_TRY(changed);
  announce_proposals(call.services.rooms, call.project.id);
  return json_response({});
}

Outcome<Response> serve_mcp(Call& call) {
  Services& services = call.services;
  const Workplace workplace{services.rooms, services.mirrors, services.decisions, services.gate, services.rights_mutex};
  auto [status, body] = serve_tools(workplace, call.sql(), call.request.token, call.request.headers, call.request.body);
  Response response{.status = status, .body = std::move(body)};
  if (response.body.empty()) response.content_type.clear();
  return response;
}

}  // namespace

std::vector<Route> agent_routes() {
  return {
      {"POST", "mcp", Access::account, serve_mcp, Callers::agents},
      {"GET", "api/v1/projects/{id}/agents", Access::viewer, list_agents},
      {"POST", "api/v1/projects/{id}/agents", Access::owner, add_agent},
      {"PATCH", "api/v1/projects/{id}/agents/{agent}", Access::editor, change_agent},
      {"DELETE", "api/v1/projects/{id}/agents/{agent}", Access::owner, revoke_agent},
  };
}

}  // namespace troupe::server
