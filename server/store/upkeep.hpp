// What tidying a project needs to remember and to look up: deletions, unnamed files, old history.
#pragma once

#include <span>

#include "server/store/accounts.hpp"

namespace troupe::server::store {

/// Those outside the trash that have changed since they were tidied, or have something whose time is up.
std::vector<ProjectId> untidy_projects(Sql& sql, unsigned trash_days);
std::string database_time(Sql& sql);
/// As by another server. `time` is from `database_time`.
bool was_tidied_since(Sql& sql, const ProjectId& project, std::string_view time);
/// Call it before reading the project, so that an edit made meanwhile leaves it untidy.
void mark_tidied(Sql& sql, const ProjectId& project);

/// Notes that just these records are deleted, and returns those that have been for `trash_days`.
std::vector<RecordId> note_deletions(Sql& sql, const ProjectId& project, std::span<const RecordId> marked,
                                     unsigned trash_days);

/// The files that the project's snapshots, stored Changes and pending proposals name.
std::set<std::string> files_in_history(Sql& sql, const ProjectId& project);
/// Notes that just `named` of the project's files are named, and returns those that have not been for a day.
std::set<std::string> note_named_files(Sql& sql, const ProjectId& project, const std::set<std::string>& named);
/// Those that an import or a plan may be about to name.
std::set<std::string> fresh_uploads(Sql& sql, const ProjectId& project);

/// Drops the changes that are older; with zero days, all.
void drop_history(Sql& sql, const ProjectId& project, std::int64_t older_than_days);
/// The same for every project, with its decided proposals and request keys.
void forget_history(Sql& sql, unsigned older_than_days);

}  // namespace troupe::server::store
