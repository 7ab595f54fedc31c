// The project's list of changes, as much of it as has been looked at, and reverting them.
#pragma once

#include "client/editor/project/requests.hpp"
#include "client/editor/project/workspace.hpp"

namespace troupe::editor {

/// The server does not push this list, so nothing is fetched unless someone calls `watch`.
class ActivityFeed {
 public:
  struct Entry {
    protocol::Activity change;
    /// The newest change that was known when this was fetched. Any later one may have reverted it.
    std::int64_t as_of = 0;
  };
  /// By number, newest first, and with none missing in between.
  using Entries = std::map<std::int64_t, Entry, std::greater<>>;

  /// What is on the screen.
  struct Sight {
    std::vector<std::int64_t> numbers;
    /// Whether the end of the entries is near.
    bool end = false;
  };

  ActivityFeed(Workspace& workspace, const Remote& remote)
      : workspace_(workspace), fetching_(remote), reverting_(remote) {}

  /// In each frame that shows the list. Returns in how many seconds it has more to do.
  std::optional<double> watch(const Sight& sight, double now);
  const Entries& entries() const { return entries_; }
  /// Changes whenever entries come or go.
  std::uint64_t version() const { return version_; }
  /// Whether the entries reach back to the oldest change.
  bool complete() const { return complete_; }
  /// Why the last fetch failed. The next is made when there is news, or on `refresh`.
  const std::string& error() const { return error_; }
  void refresh() { news_seen_.reset(); }

  bool can_revert() const { return workspace_.editable() && workspace_.online() && !reverting_.busy(); }
  void revert(const protocol::Activity& change);
  void revert_agent(const protocol::AgentId& agent, const std::string& name, Moment since);
  /// A sentence for each thing that the last revert left alone.
  std::vector<std::string> left;

 private:
  void fetch(std::int64_t before, std::size_t limit);
  void take(std::vector<protocol::Activity> page, std::int64_t before, bool full);
  void reverted(client::ApiResult<protocol::Reversion> answer, const std::string& what);

  Workspace& workspace_;
  Entries entries_;
  std::uint64_t version_ = 0;
  bool complete_ = false;
  std::string error_;
  std::optional<std::uint64_t> news_seen_;
  /// When the newest changes, and the marks of older ones, may next be fetched.
  double newest_at_ = 0;
  double marks_at_ = 0;
  Requests fetching_;
  Requests reverting_;
};

}  // namespace troupe::editor
