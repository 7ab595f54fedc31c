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
  /// The owner whose quota it counts against.
  AccountId keeper{};
  std::string keeper_name;
  /// False for an administrator who has no role in it.
  bool member = true;
  /// Empty unless it is offered as a demo.
  std::string demo_link;
  /// Empty unless it is in the trash.
  std::string trashed_at;
};

struct Membership {
  std::string name;
  protocol::Role role;
};

namespace store {

/// Which projects to look among.
enum class Shelf { live, trash };

/// In the caller's transaction. `state` is its document, as an update.
void add_project(Sql& sql, const ProjectId& id, std::string_view name, AccountId owner, ByteView state);
/// Nothing if there is no such project, or the caller may not see it.
std::optional<Project> find_project(Sql& sql, const ProjectId& id, const Caller& caller, Shelf shelf = Shelf::live);
/// A person's, the last edited first; or those that they own in the trash, the last deleted first.
std::vector<Project> projects_of(Sql& sql, const Caller& caller, Shelf shelf = Shelf::live);
void rename_project(Sql& sql, const ProjectId& id, std::string_view name);
/// Makes the account an owner too.
void set_keeper(Sql& sql, const ProjectId& id, AccountId keeper);
/// The bytes of those of `hashes` that `from` holds. They stay held until the transaction ends.
std::int64_t lock_files(Sql& sql, const ProjectId& from, const std::set<std::string>& hashes);
/// Lets `to` hold them too, with no second copy of their bytes.
void share_files(Sql& sql, const ProjectId& from, const ProjectId& to, const std::set<std::string>& hashes,
                 AccountId uploader);

/// False if it is there already, or is gone.
bool move_project(Sql& sql, const ProjectId& id, Shelf to);
/// In the caller's transaction: every row of it, and the bytes of the files that no other project holds. False unless
/// it was in the trash.
bool drop_project(Sql& sql, const ProjectId& id);
/// Each in a transaction of its own, with an entry in the audit log.
void drop_trashed_projects(Sql& sql, unsigned older_than_days);

/// By name.
std::vector<Membership> members_of(Sql& sql, const ProjectId& project);
/// No role removes the member.
void set_member(Sql& sql, const ProjectId& project, AccountId account, std::optional<protocol::Role> role);
/// The keeper first if it is one of them, then the enabled ones, the oldest account first.
std::vector<AccountId> owners_of(Sql& sql, const ProjectId& project);

}  // namespace store
}  // namespace troupe::server
