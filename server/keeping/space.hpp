// Taking a project's version, and giving up what it no longer needs. All of these block, and may wait for its Room.
#pragma once

#include "server/keeping/upkeep.hpp"
#include "server/store/snapshots.hpp"

namespace troupe::server {

Result<Version> read_version(const Keeping& keeping, Sql& sql, const ProjectId& project);

/// The records that are marked as deleted.
Result<std::vector<RecordId>> marked_in(const Keeping& keeping, Sql& sql, const ProjectId& project);
/// Removes for good those of `marked` that still are. It is listed as `author`'s, and needs no room in the quota.
Result<> purge(const Keeping& keeping, const ProjectId& project, AccountId author, std::vector<RecordId> marked,
               std::string label);

/// Folds the small patches of the tile layers that have many, so that they load quickly and overpainted cells take no
/// room. It is stored, but not listed among the changes.
Result<> fold_strokes(const Keeping& keeping, Sql& sql, const ProjectId& project, AccountId author);

/// The files that any record, deleted or not, or anything in the project's history names.
Result<std::set<std::string>> named_files(const Keeping& keeping, Sql& sql, const ProjectId& project);

struct Cleanup {
  bool trash = false;
  bool automatic_snapshots = false;
  bool named_snapshots = false;
  std::optional<std::int64_t> history_days;
};
/// Frees the space at once: it also folds the log, and drops the files that nothing names.
Result<> free_space(const Keeping& keeping, Sql& sql, const ProjectId& project, AccountId owner,
                    const Cleanup& cleanup);

}  // namespace troupe::server
