// The project's snapshots as the server lists them, and taking, renaming and deleting one.
#pragma once

#include "client/editor/project/snapshot_taker.hpp"
#include "protocol/keeping.hpp"

namespace troupe::editor {

class Snapshots {
 public:
  Snapshots(Workspace& workspace, const Remote& remote)
      : workspace_(workspace), taker_(workspace, remote), listing_(remote), changing_(remote) {}

  /// At the start of a frame.
  void update();
  /// In each frame that shows the list, to keep it fresh. Returns in how many seconds it has more to do.
  std::optional<double> watch(double now);
  void refresh() { stale_ = true; }

  /// Newest first; nothing until the server has answered.
  const std::optional<std::vector<protocol::Snapshot>>& list() const { return list_; }
  /// Why the list may be out of date.
  const std::string& error() const { return error_; }

  bool can_take() const { return workspace_.editable() && workspace_.online() && !taking(); }
  bool taking() const { return taking_; }
  void take(std::string name);
  void rename(const protocol::SnapshotId& id, std::string name);
  void remove(const protocol::Snapshot& snapshot);

 private:
  Workspace& workspace_;
  std::optional<std::vector<protocol::Snapshot>> list_;
  std::string error_;
  bool stale_ = true;
  bool taking_ = false;
  std::uint64_t news_seen_ = 0;
  double listed_at_ = 0;

  SnapshotTaker taker_;
  Requests listing_;
  Requests changing_;
};

}  // namespace troupe::editor
