// Each project's document in the database: a state, the log of updates since, and the Changes that they made.
#pragma once

#include <span>

#include "server/store/accounts.hpp"
#include "server/store/leases.hpp"

namespace troupe::server {

/// Lets an agent send a call again when it never got the answer.
struct RequestKey {
  /// Empty for none.
  std::string key;
  /// Of the call, to tell a retry from another call that reuses the key.
  std::string sha256;
};

/// What is kept about a change beside its label and its Change.
struct Listing {
  protocol::AgentId agent;
  /// Marked as accepted in the same commit.
  protocol::ProposalId proposal;
  std::vector<std::int64_t> reverts;
  bool undoable = false;
  RequestKey request;
  /// JSON text, for a retry or a proposal's author.
  std::string answer;
};

/// The first records of a Change, and how many it has.
struct Touched {
  std::vector<RecordId> first;
  std::size_t count = 0;
};

struct LogEntry {
  /// Counts up from 1 within a project.
  std::int64_t sequence = 0;
  AccountId author{};
  Bytes update;
  /// Whether it gets a row among the Changes, with `label` and, if there is one, the Change as JSON.
  bool listed = false;
  std::string label;
  std::string change;
  Touched touched;
  Listing listing;
};

struct LogWrite {
  ProjectId project;
  /// Of the lease under which the project was loaded.
  std::int64_t epoch = 0;
  std::vector<LogEntry> entries;
  /// If it comes right after a write that was stored under this epoch, when that one was begun. A takeover since then
  /// has fenced off its place in the log, so the lease itself need not be looked at.
  std::optional<std::chrono::steady_clock::time_point> follows;
};

struct StoredDocument {
  /// Empty if there is no such project, or if it is no newer than what was asked for.
  Bytes state;
  std::vector<Bytes> log;
  /// Of the last update in either.
  std::int64_t sequence = 0;
};

namespace store {

enum class Attempt { first, repeated };
/// Makes the planner keep one plan for `append`, by the indexes, however small the tables are at first.
void prepare_to_append(Sql& sql);
/// One commit for all, and one row of the log for each. Repeating it after an uncertain commit is harmless. Returns the
/// projects whose lease `server` no longer holds under that epoch, for which it stored nothing.
std::set<ProjectId> append(Sql& sql, ServerId server, std::span<const LogWrite* const> writes, Attempt attempt);
/// Whether the write that began with this number is in the log or the state, or went with its project.
bool holds_update(Sql& sql, const ProjectId& project, std::int64_t sequence);
/// What a replica that holds the updates up to `after` lacks.
StoredDocument read_document(Sql& sql, const ProjectId& project, std::int64_t after = -1);
/// A new project's first state. Call it in the transaction that makes the project.
void add_state(Sql& sql, const ProjectId& project, ByteView state);
/// Replaces the state, and the log up to and including `sequence`, unless the stored state is no older. A large one
/// takes many commits, of which one makes the change. False if the stored state is still older.
[[nodiscard]] bool replace_state(Sql& sql, const ProjectId& project, std::int64_t sequence, ByteView state);

}  // namespace store
}  // namespace troupe::server
