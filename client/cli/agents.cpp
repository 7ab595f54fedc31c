// Making agents, and choosing what they may do.
#include <fmt/ranges.h>

#include "client/cli/command.hpp"
#include "client/link/client_setup.hpp"
#include "core/base/text.hpp"

namespace troupe::cli {
namespace {

using client::Api;
using protocol::Agent;

Outcome<protocol::AgentRole> role_in(const Arguments& arguments) {
  if (const auto role = protocol::parse_agent_role(arguments.role)) return *role;
  return wrong_usage(fmt::format("An agent's role is editor, proposer or viewer, not {}.", in_quotes(arguments.role)));
}

/// By id, else by name, else by name in another letter case.
Outcome<Agent> pick(const std::vector<Agent>& agents, std::string_view wanted) {
  if (const auto found = std::ranges::find(agents, protocol::AgentId(wanted), &Agent::id); found != agents.end()) {
    return *found;
  }
  const bool exact = std::ranges::contains(agents, wanted, &Agent::name);
  std::vector<std::string_view> names;
  std::map<std::string, const Agent*> named;
  for (const Agent& agent : agents) {
    names.push_back(agent.name);
    if (exact ? agent.name == wanted : lowered(agent.name) == lowered(wanted)) named.emplace(agent.id.text(), &agent);
  }
  if (named.size() == 1) return *named.begin()->second;
  if (!named.empty()) {
    return fail("Several agents have been named {}. Give one of their ids: {}.", in_quotes(wanted),
                fmt::join(std::views::keys(named), ", "));
  }
  const auto hint = names.empty() ? "The project has no agents."
                                  : fmt::format("The nearest name is {}.", in_quotes(nearest(wanted, names)));
  return std::unexpected(
      Failure(Error{fmt::format("No agent has the id or name {}. {}", in_quotes(wanted), hint)}, "not_found"));
}

/// The agent that the command line names, and the way to it.
struct Target {
  Api api;
  ProjectId project;
  Agent agent;
};

Outcome<Target> target_of(const Arguments& arguments) {
  const auto login = signed_in(arguments);
  TROUPE_TRY(login);
  const Api api(*login);
  const ProjectId project(arguments.project);
  const auto agents = api.agents(project);
  TROUPE_TRY(agents);
  const auto agent = pick(*agents, arguments.name);
  TROUPE_TRY(agent);
  return Target{api, project, *agent};
}

Outcome<> set_paused(const Arguments& arguments, bool paused) {
  const auto target = target_of(arguments);
  TROUPE_TRY(target);
  const auto agent = target->api.pause_agent(target->project, target->agent.id, paused);
  TROUPE_TRY(agent);
  Report report{agent->json(), {fmt::format("{} is {}.", agent->name, paused ? "paused" : "no longer paused")}};
  if (agent->expired) report.warnings.push_back(fmt::format("Its token expired at {}.", agent->expires_at));
  return report;
}

std::string line_of(const Agent& agent) {
  const std::string_view state = agent.expired ? "expired" : agent.paused ? "paused" : "active";
  auto line = fmt::format("{}  {:8}  {:7}  {}, for {}", agent.id, name_of(agent.role), state, agent.name, agent.maker);
  if (!agent.used_at.empty()) line += ", last used " + agent.used_at;
  if (!agent.expires_at.empty()) line += ", until " + agent.expires_at;
  return line;
}

}  // namespace

Outcome<protocol::AgentId> find_author(const Api& api, const Arguments& arguments) {
  const ProjectId project(arguments.project);
  auto agents = api.agents(project);
  TROUPE_TRY(agents);
  if (const auto agent = pick(*agents, arguments.name)) return agent->id;
  // Its id finds a revoked agent however old its changes are, and its name only among the latest.
  auto changes = api.activity(project, {.agent = protocol::AgentId(arguments.name), .limit = 1});
  if (!changes || changes->empty()) changes = api.activity(project, {.limit = 1000});
  TROUPE_TRY(changes);
  for (const auto& change : *changes) {
    if (change.agent) agents->push_back({.id = change.agent, .name = change.author});
  }
  return pick(*agents, arguments.name).transform([](const Agent& agent) { return agent.id; });
}

Outcome<> create_agent(const Arguments& arguments) {
  const auto role = role_in(arguments);
  TROUPE_TRY(role);
  const auto login = signed_in(arguments);
  TROUPE_TRY(login);
  const auto agent = Api(*login).create_agent(ProjectId(arguments.project), arguments.name, *role, arguments.lifetime);
  TROUPE_TRY(agent);
  const std::string until = agent->expires_at.empty() ? "" : ", until " + agent->expires_at;
  Report report{
      agent->json(),
      {fmt::format("Made the agent {} ({}), with the role {}{}.", agent->name, agent->id, name_of(agent->role), until),
       "Its token is shown only this once:", "", agent->token}};
  for (const auto& setup : client::client_setups(login->server, agent->token)) {
    report.add_lines(fmt::format("\n{}: {}\n\n{}", setup.title, setup.help, setup.text));
  }
  return report;
}

Outcome<> list_agents(const Arguments& arguments) {
  const auto login = signed_in(arguments);
  TROUPE_TRY(login);
  const auto agents = Api(*login).agents(ProjectId(arguments.project));
  TROUPE_TRY(agents);
  Report report;
  JsonArray list;
  for (const Agent& agent : *agents) {
    list.emplace_back(agent.json());
    report.lines.push_back(line_of(agent));
  }
  report.json = JsonObject{{"agents", std::move(list)}};
  return report;
}

Outcome<> pause_agent(const Arguments& arguments) { return set_paused(arguments, true); }

Outcome<> resume_agent(const Arguments& arguments) { return set_paused(arguments, false); }

Outcome<> set_agent_role(const Arguments& arguments) {
  const auto role = role_in(arguments);
  TROUPE_TRY(role);
  const auto target = target_of(arguments);
  TROUPE_TRY(target);
  const auto agent = target->api.set_agent_role(target->project, target->agent.id, *role);
  TROUPE_TRY(agent);
  return Report{agent->json(), {fmt::format("{} has the role {}.", agent->name, name_of(agent->role))}};
}

Outcome<> revoke_agent(const Arguments& arguments) {
  const auto target = target_of(arguments);
  TROUPE_TRY(target);
  const Agent& agent = target->agent;
  TROUPE_TRY(target->api.revoke_agent(target->project, agent.id));
  return Report{JsonObject{{"id", agent.id.text()}, {"name", agent.name}},
                {fmt::format("{} ({}) is revoked. Its changes stay.", agent.name, agent.id)}};
}

}  // namespace troupe::cli
