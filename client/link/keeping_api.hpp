// The routes for snapshots, usage and freeing space. Every call blocks, as those of Api do.
#pragma once

#include "client/link/api.hpp"
#include "protocol/keeping.hpp"

namespace troupe::client {

/// Newest first.
ApiResult<std::vector<protocol::Snapshot>> list_snapshots(const Api& api, const ProjectId& project);
/// Of what the server has stored. An `automatic` one is not taken again if nothing has changed since the last.
ApiResult<protocol::Snapshot> take_snapshot(const Api& api, const ProjectId& project, std::string_view name,
                                            bool automatic = false);
/// As `Model::from_json` takes them. The project still holds their files.
ApiResult<JsonObject> snapshot_records(const Api& api, const ProjectId& project, const protocol::SnapshotId& id);
/// An automatic one that is given a name is kept for good.
ApiResult<protocol::Snapshot> rename_snapshot(const Api& api, const ProjectId& project, const protocol::SnapshotId& id,
                                              std::string_view name);
/// For owners.
ApiResult<> delete_snapshot(const Api& api, const ProjectId& project, const protocol::SnapshotId& id);

/// The caller's quota and the projects that count against it.
ApiResult<protocol::Usage> own_usage(const Api& api);
/// The quota that this project counts against, and the project alone.
ApiResult<protocol::Usage> project_usage(const Api& api, const ProjectId& project);
/// Every account's, for administrators.
ApiResult<std::vector<protocol::Usage>> all_usage(const Api& api);

/// What an owner gives up for good. Files that nothing names any longer go too.
struct Cleanup {
  /// Deleted records.
  bool trash = false;
  bool automatic_snapshots = false;
  bool named_snapshots = false;
  /// Drops the changes that are older than this; zero days drops all.
  std::optional<int> history_days;
};
/// Returns the usage afterwards, as `project_usage` does.
ApiResult<protocol::Usage> free_space(const Api& api, const ProjectId& project, const Cleanup& cleanup);

}  // namespace troupe::client
