#include "server/store/projects.hpp"

#include <utility>

namespace troupe::server::store {
namespace {

using protocol::Role;
using std::to_underlying;

Project project_in(const Row& row, const Caller& caller) {
  if (caller.agent) return {ProjectId(row.text(0)), row.text(1), caller.agent->project_role(), row.text(3)};
  const Role role = caller.admin ? Role::owner : protocol::parse_role(row.text(2)).value();
  return {ProjectId(row.text(0)), row.text(1), role, row.text(3)};
}

}  // namespace

void add_project(Sql& sql, const ProjectId& id, std::string_view name, AccountId owner, ByteView state) {
  Transaction transaction(sql);
  sql.query("INSERT INTO projects (id, name, creator, keeper) VALUES ($1, $2, $3, $3)",
            {id.text(), name, to_underlying(owner)});
  sql.query("INSERT INTO states (project, sequence, yjs_v1) VALUES ($1, 0, $2)", {id.text(), Binary{state}});
  sql.query("INSERT INTO upkeep (project) VALUES ($1)", {id.text()});
  set_member(sql, id, owner, Role::owner);
  transaction.commit();
}

std::optional<Project> find_project(Sql& sql, const ProjectId& id, const Caller& caller) {
  if (caller.agent && caller.agent->project != id) return std::nullopt;
  const auto rows = sql.query(R"(
      SELECT id, name, role, utc_text(updated_at)
      FROM projects LEFT JOIN members ON project = id AND account = $2 WHERE id = $1 AND ($3 OR role IS NOT NULL))",
                              {id.text(), to_underlying(caller.account), caller.admin || caller.agent});
  return rows.empty() ? std::nullopt : std::optional(project_in(rows.front(), caller));
}

std::vector<Project> projects_of(Sql& sql, const Caller& caller) {
  std::vector<Project> projects;
  for (const Row& row : sql.query(R"(
      SELECT id, name, role, utc_text(updated_at)
      FROM projects LEFT JOIN members ON project = id AND account = $1 WHERE $2 OR role IS NOT NULL
      ORDER BY updated_at DESC, id)",
                                  {to_underlying(caller.account), caller.admin})) {
    projects.push_back(project_in(row, caller));
  }
  return projects;
}

std::vector<Membership> members_of(Sql& sql, const ProjectId& project) {
  std::vector<Membership> members;
  for (const Row& row :
       sql.query("SELECT name, role FROM members JOIN accounts ON id = account WHERE project = $1 ORDER BY lower(name)",
                 {project.text()})) {
    members.push_back({row.text(0), protocol::parse_role(row.text(1)).value()});
  }
  return members;
}

void set_member(Sql& sql, const ProjectId& project, AccountId account, std::optional<Role> role) {
  if (!role) {
    sql.query("DELETE FROM members WHERE project = $1 AND account = $2", {project.text(), to_underlying(account)});
    return;
  }
  sql.query("INSERT INTO members VALUES ($1, $2, $3) ON CONFLICT (project, account) DO UPDATE SET role = $3",
            {project.text(), to_underlying(account), protocol::name_of(*role)});
}

bool has_owner(Sql& sql, const ProjectId& project) {
  return !sql.query("SELECT 1 FROM members WHERE project = $1 AND role = 'owner' LIMIT 1", {project.text()}).empty();
}

}  // namespace troupe::server::store
