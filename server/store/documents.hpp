// Each project's document in the database: a state, the log of updates since, and the Changes that they made.
#pragma once

#include <span>

#include "server/store/accounts.hpp"

namespace troupe::server {

struct LogEntry {
  /// Counts up from 1 within a project.
  std::int64_t sequence = 0;
  AccountId author{};
  Bytes update;
  /// Whether it gets a row among the Changes, with `label` and, if there is one, the Change as JSON.
  bool listed = false;
  std::string label;
  std::string change;
};

struct LogWrite {
  ProjectId project;
  std::vector<LogEntry> entries;
};

struct StoredDocument {
  /// Empty if there is no such project.
  Bytes state;
  std::vector<Bytes> log;
  /// Of the last update in either.
  std::int64_t sequence = 0;
};

namespace store {

/// One statement and one commit for all. Repeating it after an uncertain commit is harmless.
void append(Sql& sql, std::span<const LogWrite* const> writes);
/// Whether the update with this number is in the log or the state.
bool holds_update(Sql& sql, const ProjectId& project, std::int64_t sequence);
StoredDocument read_document(Sql& sql, const ProjectId& project);
/// Replaces the state, and the log up to and including `sequence`.
void replace_state(Sql& sql, const ProjectId& project, std::int64_t sequence, ByteView state);
void forget_changes(Sql& sql, unsigned older_than_days);

}  // namespace store
}  // namespace troupe::server
