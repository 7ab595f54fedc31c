#include "client/editor/project/agents.hpp"

namespace troupe::editor {

using client::Api;
using protocol::Agent;

void Agents::ask(Call call, std::function<void(Agent)> on_success) {
  requests_.ask(
      [call = std::move(call)](const Api& api, const ProjectId& project) {
        Outcome outcome = call(api, project);
        return std::pair(std::move(outcome), api.agents(project));
      },
      [this, on_success = std::move(on_success)](std::pair<Outcome, client::ApiResult<std::vector<Agent>>> answer) {
        auto& [outcome, list] = answer;
        error_ = !outcome ? outcome.error().message : !list ? list.error().message : "";
        if (list) list_ = std::move(*list);
        if (!outcome) return log_.add(Level::error, error_);
        if (on_success) on_success(std::move(*outcome));
      });
}

void Agents::refresh() {
  ask([](const Api&, const ProjectId&) { return Outcome(); });
}

void Agents::create(std::string name, protocol::AgentRole role, std::optional<std::chrono::seconds> lifetime) {
  ask([name = std::move(name), role, lifetime](
          const Api& api, const ProjectId& project) { return api.create_agent(project, name, role, lifetime); },
      [this](Agent agent) { made = std::move(agent); });
}

void Agents::pause(const protocol::AgentId& agent, bool paused) {
  ask([=](const Api& api, const ProjectId& project) { return api.pause_agent(project, agent, paused); },
      [this](const Agent& changed) {
        log_.add(Level::info, changed.paused
                                  ? fmt::format("{} is paused. An owner can resume it in Agents.", changed.name)
                                  : fmt::format("{} may work again.", changed.name));
      });
}

void Agents::set_role(const protocol::AgentId& agent, protocol::AgentRole role) {
  ask([=](const Api& api, const ProjectId& project) { return api.set_agent_role(project, agent, role); });
}

void Agents::revoke(const protocol::AgentId& agent) {
  ask([=](const Api& api, const ProjectId& project) {
    return api.revoke_agent(project, agent).transform([] { return Agent(); });
  });
}

}  // namespace troupe::editor
