// The table of snapshots.
#pragma once

#include "protocol/keeping.hpp"
#include "server/store/accounts.hpp"

namespace troupe::server {

/// A project at one moment, ready to store.
struct Version {
  std::int64_t sequence = 0;
  std::int64_t record_count = 0;
  std::set<std::string> files;
  /// JSON text.
  std::string records;
};

namespace store {

/// Takes the name of `snapshot`, and whether it is automatic. With no `author` the server took it by itself. If the
/// project's keeper would then use more than `share` of their quota, nothing is added.
std::expected<protocol::Snapshot, protocol::Shortfall> add_snapshot(Sql& sql, const ProjectId& project,
                                                                    const protocol::Snapshot& snapshot,
                                                                    AccountId author, const Version& version,
                                                                    double share = 1);
/// Newest first.
std::vector<protocol::Snapshot> snapshots_of(Sql& sql, const ProjectId& project);
std::optional<protocol::Snapshot> find_snapshot(Sql& sql, const ProjectId& project, const protocol::SnapshotId& id);
/// One that was taken with the project as it is at `sequence`, if there is one.
std::optional<protocol::Snapshot> snapshot_at(Sql& sql, const ProjectId& project, std::int64_t sequence);
/// JSON text; empty if it is gone.
std::string snapshot_records(Sql& sql, const protocol::SnapshotId& id);
/// It is then no longer automatic.
void name_snapshot(Sql& sql, const protocol::SnapshotId& id, std::string_view name);
/// Makes an automatic one count as taken now, under this name, so that thinning does not take it for an old one.
void renew_snapshot(Sql& sql, const protocol::SnapshotId& id, std::string_view name);
void delete_snapshot(Sql& sql, const protocol::SnapshotId& id);
void delete_snapshots(Sql& sql, const ProjectId& project, bool automatic);

/// Of each project's automatic snapshots, keeps up to 30 of the last day, then one a day for a week, one a week for two
/// months and one a month for a year; and always the newest.
void thin_snapshots(Sql& sql);

}  // namespace store
}  // namespace troupe::server
