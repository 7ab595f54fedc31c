// The table of an agent's tools, and what one call of a tool is given.
#pragma once

#include <shared_mutex>

#include "core/commands/argument.hpp"
#include "server/agents/decisions.hpp"
#include "server/agents/edit.hpp"
#include "server/agents/gate.hpp"
#include "server/agents/mirror.hpp"
#include "server/store/changes.hpp"
#include "server/store/projects.hpp"

namespace troupe::server {

/// The parts of the server that tools use.
struct Workplace {
  Rooms& rooms;
  Mirrors& mirrors;
  Decisions& decisions;
  Gate& gate;
  /// See `Services::rights_mutex`.
  std::shared_mutex& rights_mutex;
};

/// Runs on an agents' thread, where it may block.
class ToolCall {
 public:
  ToolCall(const Workplace& parts, Sql& connection, std::string_view token, std::string_view tool, Json given)
      : workplace(parts), sql(connection), arguments(std::move(given)), token_(token), tool_(tool) {}

  const Workplace& workplace;
  Sql& sql;
  /// They have their declared types.
  Json arguments;
  Caller caller;
  /// PNGs to send before the answer, if the tool adds any.
  std::vector<Bytes> pictures;

  /// Fails unless the agent may work now with at least this role. Else it sets `caller`, and shows the agent as
  /// `doing`.
  Result<> begin(protocol::AgentRole needed, std::string_view doing);
  /// Checks its rights again, and keeps them from changing during `action`. Every write goes through this, so that none
  /// starts once a pause or a lower role has been answered.
  Result<> while_allowed(const std::function<void()>& action);
  const Grant& agent() const { return caller.agent.value(); }
  const ProjectId& project() const { return agent().project; }

  /// Null when the argument is left out or null.
  const Json* argument(std::string_view name) const;
  std::int64_t count(std::string_view name, std::int64_t fallback = 0) const;

  /// Up to date as of the first call, and this call's alone until it returns or commits.
  Result<Mirror*> mirror();
  /// The live record in an argument, or null if that is left out.
  Result<const Record*> record(std::string_view name);
  /// The scene or prefab in the argument "scene", by id or name, or else the start scene.
  Result<const Record*> scene();
  /// Reads the project's font files, while this call lasts.
  FontSource fonts() const;

  /// Everyone's presence state.
  std::vector<Json> present() const;
  void show(JsonObject keys) const;

  /// The argument "requestKey", with a hash of the other arguments.
  RequestKey request() const;
  /// What an earlier call with the same request key did. Fails if that was another call.
  Result<std::optional<EarlierRequest>> earlier() const;
  /// Makes the edit as this agent, with its request key, and waits until it is stored. The answer gains `change`.
  Result<JsonObject> commit(Edit edit);

 private:
  Result<> check_rights(protocol::AgentRole needed);

  std::string_view token_;
  std::string_view tool_;
  std::optional<Mirrors::Loan> mirror_;
};

struct Tool {
  enum class Effect { reads, adds, changes };

  std::string_view name;
  std::string_view title;
  std::string help;
  std::vector<Argument> arguments;
  Result<JsonObject> (*run)(ToolCall& call);
  /// What people see the agent doing.
  std::string_view doing;
  Effect effect = Effect::reads;
  protocol::AgentRole needs = protocol::AgentRole::viewer;
  /// Adds to the schema that follows from `arguments`.
  void (*refine)(JsonObject& schema) = nullptr;
};

std::span<const Tool> all_tools();

inline constexpr Argument request_key_argument{
    "requestKey", Takes::text, false,
    "Any text that is new for each edit. If you send the same call again with it, say after a timeout, it is not "
    "applied twice."};

// Each is defined in tools/, in the file of its name.
Tool get_view_tool();
Tool list_tool();
Tool get_tool();
Tool get_tiles_tool();
Tool get_art_tool();
Tool trace_tool();
Tool catalog_tool();
Tool edit_tool();
Tool screenshot_tool();
Tool play_tool();
Tool validate_tool();
Tool undo_tool();
Tool changes_since_tool();
Tool upload_image_tool();
Tool comments_tool();
Tool comment_tool();
Tool proposals_tool();

}  // namespace troupe::server
