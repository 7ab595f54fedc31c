// The routes that rename, copy, hand over and delete projects, and those for demos. Every call blocks.
#pragma once

#include "client/link/api.hpp"

namespace troupe::client {

/// For owners.
ApiResult<ProjectInfo> rename_project(const Api& api, const ProjectId& project, std::string_view name);
/// A new project with the live records and their files, kept by the caller. With no `name` it is "NAME copy".
ApiResult<ProjectInfo> duplicate_project(const Api& api, const ProjectId& project, std::string_view name = {});
/// For its keeper and administrators. The account `keeper` becomes an owner, and the project counts against its quota.
ApiResult<ProjectInfo> hand_over_project(const Api& api, const ProjectId& project, std::string_view keeper);

/// Moves it to the trash. For owners, as are the other calls on the trash.
ApiResult<> trash_project(const Api& api, const ProjectId& project);
/// The projects in the trash that the caller owns, or all for an administrator. Last deleted first.
ApiResult<std::vector<ProjectInfo>> trashed_projects(const Api& api);
ApiResult<ProjectInfo> restore_project(const Api& api, const ProjectId& project);
/// Deletes a project that is in the trash, for good.
ApiResult<> destroy_project(const Api& api, const ProjectId& project);

struct Demo {
  /// Its secret link. With `Login::guest`, a Session takes it as the project to open.
  ProjectId link;
  std::string name;
  /// When the project was copied into it, such as "2026-03-01T09:30:00Z".
  std::string offered_at;
};

/// For administrators. Guests get the project as it is now; offering it again brings the demo up to date.
ApiResult<ProjectInfo> offer_demo(const Api& api, const ProjectId& project);
/// For administrators. Its link stops working.
ApiResult<ProjectInfo> withdraw_demo(const Api& api, const ProjectId& project);

// These need no token.

/// By name.
ApiResult<std::vector<Demo>> list_demos(const Api& api);
/// As `Model::from_json` takes them.
ApiResult<JsonObject> demo_records(const Api& api, const ProjectId& link);
/// Fails unless the bytes have that hash.
ApiResult<Bytes> demo_file(const Api& api, const ProjectId& link, std::string_view hash);

}  // namespace troupe::client
