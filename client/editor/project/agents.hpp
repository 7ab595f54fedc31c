// The project's agents as the server lists them, and what an owner or an editor can do to them.
#pragma once

#include "client/editor/project/log.hpp"
#include "client/editor/project/requests.hpp"

namespace troupe::editor {

/// Every call ends with the list being read again, whether or not it was refused.
class Agents {
 public:
  Agents(Log& log, const Remote& remote) : log_(log), requests_(remote) {}

  /// Nothing until the server has answered once.
  const std::optional<std::vector<protocol::Agent>>& list() const { return list_; }
  /// Why the last call failed.
  const std::string& error() const { return error_; }
  bool busy() const { return requests_.busy(); }

  void refresh();
  void create(std::string name, protocol::AgentRole role, std::optional<std::chrono::seconds> lifetime);
  void pause(const protocol::AgentId& agent, bool paused);
  void set_role(const protocol::AgentId& agent, protocol::AgentRole role);
  void revoke(const protocol::AgentId& agent);

  /// What `create` made, with its token, until whoever shows that drops it.
  std::optional<protocol::Agent> made;

 private:
  using Outcome = client::ApiResult<protocol::Agent>;
  using Call = std::function<Outcome(const client::Api&, const ProjectId&)>;
  void ask(Call call, std::function<void(protocol::Agent)> on_success = {});

  Log& log_;
  std::optional<std::vector<protocol::Agent>> list_;
  std::string error_;
  Requests requests_;
};

}  // namespace troupe::editor
