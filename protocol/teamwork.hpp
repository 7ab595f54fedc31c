// Agents, the list of changes and proposals, as the HTTP API sends them.
#pragma once

#include <cstdint>
#include <vector>

#include "core/base/id.hpp"
#include "core/base/json.hpp"

namespace troupe::protocol {

using AgentId = Id<struct AgentTag>;
using ProposalId = Id<struct ProposalTag>;

/// Each may do all that those before it may. A proposer is a viewer everywhere but in proposals and comments.
enum class AgentRole { viewer, proposer, editor };
std::string_view name_of(AgentRole role);
std::optional<AgentRole> parse_agent_role(std::string_view name);

// Times are as `utc_text` writes them, and empty for none.

struct Agent {
  AgentId id;
  std::string name;
  AgentRole role = AgentRole::viewer;
  /// The account that made it, and that it works for.
  std::string maker;
  bool paused = false;
  bool expired = false;
  std::string created_at;
  std::string expires_at;
  std::string used_at;
  /// Only in the answer that makes it.
  std::string token;

  JsonObject json() const;
  static Agent from_json(const Json& json);
};

/// One change in a project's history.
struct Activity {
  /// Grows with each change of the project, with gaps.
  std::int64_t number = 0;
  std::string time;
  /// The person or the agent.
  std::string author;
  /// Set if the author is an agent.
  AgentId agent;
  std::string works_for;
  /// Set if it was a proposal.
  std::string accepted_by;
  std::string label;
  /// The first of the records that it touched, and how many there were.
  std::vector<RecordId> records;
  std::size_t record_count = 0;
  /// False for a stock Yjs client's edit, which comes with no Change.
  bool revertible = false;
  bool reverted = false;

  JsonObject json() const;
  static Activity from_json(const Json& json);
};

/// What reverting did.
struct Reversion {
  /// How many changes it looked at.
  std::size_t changes = 0;
  /// Of the change that took them back; zero if nothing was left to take back.
  std::int64_t number = 0;
  /// A sentence for each thing that was left alone.
  std::vector<std::string> left;

  JsonObject json() const;
  static Reversion from_json(const Json& json);
};

struct Proposal {
  enum class State { pending, accepted, rejected, withdrawn };

  ProposalId id;
  AgentId agent;
  std::string author;
  std::string works_for;
  std::string label;
  std::string time;
  State state = State::pending;
  std::string decided_by;
  /// Why it was rejected, if a reason was given.
  std::string reason;
  /// Once it is accepted, the ids behind the plan's aliases.
  JsonObject created;
  /// Null in a list.
  Json plan;

  JsonObject json() const;
  static Proposal from_json(const Json& json);
};
std::string_view name_of(Proposal::State state);
std::optional<Proposal::State> parse_proposal_state(std::string_view name);

}  // namespace troupe::protocol
