// The versions of a project that anyone with the link may play. One whose project is in the trash is not served.
#pragma once

#include "protocol/releases.hpp"
#include "server/store/accounts.hpp"
#include "server/store/snapshots.hpp"

namespace troupe::server::store {

/// Oldest first. Each `link` is only the code that the link ends in.
std::vector<protocol::Release> releases_of(Sql& sql, const ProjectId& project);

/// Makes one with nothing in it, to be filled in the same transaction.
void add_release(Sql& sql, const ProjectId& project, const protocol::ReleaseId& id, std::string_view code);
/// Gives up its records, so that they do not count against their replacement. False if there is no such release.
bool empty_release(Sql& sql, const ProjectId& project, const protocol::ReleaseId& id);
/// Makes `content` its next version.
void fill_release(Sql& sql, const protocol::ReleaseId& id, std::string_view name, const Version& content,
                  AccountId author);
/// Returns the name that it had.
std::optional<std::string> drop_release(Sql& sql, const ProjectId& project, const protocol::ReleaseId& id);

bool is_released(Sql& sql, std::string_view code);
/// See `protocol::game_text`.
std::optional<std::string> released_game(Sql& sql, std::string_view code);
/// The release's project, if the release names this file.
std::optional<ProjectId> release_naming(Sql& sql, std::string_view code, std::string_view sha256);

}  // namespace troupe::server::store
