// The tables of projects and their members.
#pragma once

#include "server/store/accounts.hpp"

namespace troupe::server {

/// A project as one caller sees it. An administrator is an owner of every project.
struct Project {
  ProjectId id;
  std::string name;
  protocol::Role role = protocol::Role::viewer;
  /// As in "2026-03-01T09:30:00Z".
  std::string updated_at;
};

struct Membership {
  std::string name;
  protocol::Role role;
};

namespace store {

/// `state` is its document, as an update.
void add_project(Sql& sql, const ProjectId& id, std::string_view name, AccountId owner, ByteView state);
/// Nothing if there is no such project, or the caller may not see it.
std::optional<Project> find_project(Sql& sql, const ProjectId& id, const Caller& caller);
/// A person's, the last edited first.
std::vector<Project> projects_of(Sql& sql, const Caller& caller);

/// By name.
std::vector<Membership> members_of(Sql& sql, const ProjectId& project);
/// No role removes the member.
void set_member(Sql& sql, const ProjectId& project, AccountId account, std::optional<protocol::Role> role);
bool has_owner(Sql& sql, const ProjectId& project);

}  // namespace store
}  // namespace troupe::server
