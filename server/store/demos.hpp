// The projects that guests may open. Each is a snapshot under a secret link; one in the trash is not offered.
#pragma once

#include "server/store/accounts.hpp"
#include "server/store/snapshots.hpp"

namespace troupe::server {

struct Demo {
  std::string link;
  std::string name;
  std::string offered_at;
};

namespace store {

/// In the caller's transaction. The project must have no demo.
void add_demo(Sql& sql, const ProjectId& project, std::string_view link, const Version& content, AccountId author);
/// Its snapshot goes too, unless that has been given another name. Returns the link that it had.
std::optional<std::string> drop_demo(Sql& sql, const ProjectId& project);

/// By name.
std::vector<Demo> all_demos(Sql& sql);
/// As stored, so that serving it takes no parsing.
std::optional<std::string> demo_records(Sql& sql, std::string_view link);
/// The demo's project, if the demo names this file.
std::optional<ProjectId> demo_naming(Sql& sql, std::string_view link, std::string_view sha256);

}  // namespace store
}  // namespace troupe::server
