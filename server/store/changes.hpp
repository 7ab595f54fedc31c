// Reading the list of changes: who did what, and what has been taken back.
#pragma once

#include <limits>
#include <unordered_set>

#include "server/store/documents.hpp"

namespace troupe::server {

/// Both bounds are exclusive.
struct ChangeQuery {
  std::int64_t after = 0;
  std::int64_t before = std::numeric_limits<std::int64_t>::max();
  /// Only this agent's, or all but this agent's.
  protocol::AgentId agent;
  protocol::AgentId except_agent;
  std::int64_t limit = 100;
  bool oldest_first = false;
};

struct KeptChange {
  std::int64_t number = 0;
  /// Of its Change as JSON.
  std::size_t bytes = 0;
  bool undoable = false;
};

/// The answer that an earlier call with a request key got.
struct EarlierRequest {
  std::string sha256;
  Json answer;
  /// Of its change; zero if it made none.
  std::int64_t number = 0;
  protocol::ProposalId proposal;
};

namespace store {

std::vector<protocol::Activity> activity_of(Sql& sql, const ProjectId& project, const ChangeQuery& query);
std::optional<protocol::Activity> find_activity(Sql& sql, const ProjectId& project, std::int64_t number);
/// Maps each change after `after` that stands reverted to the change that took it back.
std::map<std::int64_t, std::int64_t> reverted_after(Sql& sql, const ProjectId& project, std::int64_t after);

/// Newest first. One from a stock Yjs client has no `bytes`.
std::vector<KeptChange> changes_of_agent(Sql& sql, const protocol::AgentId& agent, Moment since);
/// What the author of a change did after it, oldest first, up to `limit` changes.
std::vector<KeptChange> later_changes_of_author(Sql& sql, const ProjectId& project, std::int64_t number,
                                                std::int64_t limit);
/// The records that anyone else has changed since, as far as the list names them.
std::unordered_set<RecordId> touched_by_others(Sql& sql, const ProjectId& project, std::int64_t number);
/// The JSON text of those that have a Change of at most `largest` bytes.
std::map<std::int64_t, std::string> read_changes(Sql& sql, const ProjectId& project,
                                                 std::span<const std::int64_t> numbers, std::size_t largest);
/// Makes `undo` pass over changes of which nothing could be taken back.
void pass_over(Sql& sql, const ProjectId& project, std::span<const std::int64_t> numbers);

/// For a call that made no change and no proposal. Does nothing without a key.
void add_idle_request(Sql& sql, const protocol::AgentId& agent, const RequestKey& request, const JsonObject& answer);
std::optional<EarlierRequest> find_request(Sql& sql, const protocol::AgentId& agent, std::string_view key);

}  // namespace store
}  // namespace troupe::server
