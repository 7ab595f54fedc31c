// An edit that the server makes for a caller over HTTP or MCP: a plan, an accepted proposal or a revert.
#pragma once

#include <future>

#include "core/commands/plan.hpp"
#include "server/base/settings.hpp"
#include "server/sync/batch.hpp"

namespace troupe::server {

class Rooms;

struct Prepared {
  Change change;
  /// For the caller.
  JsonObject answer;
  /// The changes that it takes back.
  std::vector<std::int64_t> reverts;
};

struct Edit {
  ProjectId project;
  AccountId author{};
  /// Its `answer` and `reverts` are filled in from what is prepared.
  Listing listing;
  /// Runs on the Room's strand, perhaps more than once, and leaves the document as it was.
  std::move_only_function<Result<Prepared>(Document&)> prepare;
};

struct Edited {
  Operation::Outcome outcome = Operation::Outcome::stored;
  std::string message;
  /// Zero if it changed nothing.
  std::int64_t number = 0;
  JsonObject answer;
  /// How long it kept the Room busy.
  Duration held{};
  /// If it did not fit the quota.
  std::optional<protocol::Shortfall> shortfall;
};

/// Calls `done` on the Room's strand, once the edit is stored or has failed. An agent's edit shows in its presence.
void submit(Rooms& rooms, Edit edit, std::move_only_function<void(Edited)> done);
/// The same, for a thread that may block.
std::future<Edited> submit(Rooms& rooms, Edit edit);

/// The agent behind `token` as it is now, if it may work with at least the role `needed`. `tool` names what it wants to
/// use. Hold the rights' mutex until its work has started, so that none starts once a pause has been answered.
Result<Caller> check_agent(Sql& sql, std::string_view token, protocol::AgentRole needed, std::string_view tool);

/// Shows an agent in its project's presence. Hold the rights' mutex, so that it has not just been paused.
void show_agent(Rooms& rooms, const Caller& agent, std::string_view doing);

/// A plan that may name only files which its project holds.
class CheckedPlan {
 public:
  /// Looks the files up now, since a strand runs no SQL, and gives the project those that it takes from the library.
  CheckedPlan(Sql& sql, const ProjectId& project, Json plan, Signature signature);

  Result<Planned> attempt(Document& document) const;
  Result<Prepared> operator()(Document& document) const;

 private:
  Json plan_;
  Signature signature_;
  std::set<std::string> missing_;
  Result<> supplied_;
};

/// Answers with `created`: the id behind each alias.
Prepared prepared_from(Planned planned);

Signature signature_of(const Caller& caller);

}  // namespace troupe::server
