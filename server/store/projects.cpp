#include "server/store/projects.hpp"

#include <fmt/ranges.h>

#include <utility>

#include "core/base/text.hpp"
#include "server/store/audit.hpp"
#include "server/store/documents.hpp"
#include "server/store/files.hpp"

namespace troupe::server::store {
namespace {

using protocol::Role;
using std::to_underlying;

Project project_in(const Row& row, const Caller& caller) {
  const std::optional<Role> own = protocol::parse_role(row.text(2));
  const Role persons = caller.admin ? Role::owner : own.value_or(Role::viewer);
  return {.id = ProjectId(row.text(0)),
          .name = row.text(1),
          .role = caller.agent ? caller.agent->project_role() : persons,
          .updated_at = row.text(3),
          .keeper = AccountId{row.number(4)},
          .keeper_name = row.text(5),
          .member = own || caller.agent,
          .demo_link = row.text(6),
          .trashed_at = row.text(7)};
}

std::string list_of(const std::set<std::string>& hashes) { return fmt::to_string(fmt::join(hashes, ",")); }

}  // namespace

void add_project(Sql& sql, const ProjectId& id, std::string_view name, AccountId owner, ByteView state) {
  sql.query("INSERT INTO projects (id, name, creator, keeper) VALUES ($1, $2, $3, $3)",
            {id.text(), name, to_underlying(owner)});
  add_state(sql, id, state);
  sql.query("INSERT INTO upkeep (project) VALUES ($1)", {id.text()});
  set_member(sql, id, owner, Role::owner);
}

std::optional<Project> find_project(Sql& sql, const ProjectId& id, const Caller& caller, Shelf shelf) {
  if (caller.agent && caller.agent->project != id) return std::nullopt;
  const auto rows =
      sql.query(R"(
      SELECT p.id, p.name, m.role, utc_text(p.updated_at), keeper, k.name, d.link, utc_text(trashed_at)
      FROM projects p JOIN accounts k ON k.id = keeper LEFT JOIN demos d ON d.project = p.id
        LEFT JOIN members m ON m.project = p.id AND m.account = $2
      WHERE p.id = $1 AND (trashed_at IS NOT NULL) = $4 AND ($3 OR m.role = 'owner' OR m.role IS NOT NULL AND NOT $4))",
                {id.text(), to_underlying(caller.account), caller.admin || caller.agent, shelf == Shelf::trash});
  return rows.empty() ? std::nullopt : std::optional(project_in(rows.front(), caller));
}

std::vector<Project> projects_of(Sql& sql, const Caller& caller, Shelf shelf) {
  std::vector<Project> projects;
  for (const Row& row : sql.query(R"(
      SELECT p.id, p.name, m.role, utc_text(p.updated_at), keeper, k.name, d.link, utc_text(trashed_at)
      FROM projects p JOIN accounts k ON k.id = keeper LEFT JOIN demos d ON d.project = p.id
        LEFT JOIN members m ON m.project = p.id AND m.account = $1
      WHERE (trashed_at IS NOT NULL) = $3 AND ($2 OR m.role = 'owner' OR m.role IS NOT NULL AND NOT $3)
      ORDER BY coalesce(trashed_at, p.updated_at) DESC, p.id)",
                                  {to_underlying(caller.account), caller.admin, shelf == Shelf::trash})) {
    projects.push_back(project_in(row, caller));
  }
  return projects;
}

void rename_project(Sql& sql, const ProjectId& id, std::string_view name) {
  sql.query("UPDATE projects SET name = $2 WHERE id = $1", {id.text(), name});
}

void set_keeper(Sql& sql, const ProjectId& id, AccountId keeper) {
  sql.query("UPDATE projects SET keeper = $2 WHERE id = $1", {id.text(), to_underlying(keeper)});
  set_member(sql, id, keeper, Role::owner);
}

std::int64_t lock_files(Sql& sql, const ProjectId& from, const std::set<std::string>& hashes) {
  const auto rows = sql.query(R"(
      SELECT coalesce(sum(bytes), 0) FROM (
        SELECT bytes FROM files WHERE project = $1 AND sha256 = ANY(string_to_array($2, ',')) FOR KEY SHARE) held)",
                              {from.text(), list_of(hashes)});
  return rows.front().number(0);
}

void share_files(Sql& sql, const ProjectId& from, const ProjectId& to, const std::set<std::string>& hashes,
                 AccountId uploader) {
  sql.query(R"(
      INSERT INTO files (project, sha256, bytes, uploader)
      SELECT $2, sha256, bytes, $4 FROM files WHERE project = $1 AND sha256 = ANY(string_to_array($3, ','))
      FOR KEY SHARE)",
            {from.text(), to.text(), list_of(hashes), to_underlying(uploader)});
}

bool move_project(Sql& sql, const ProjectId& id, Shelf to) {
  const auto moved = sql.query(R"(
      UPDATE projects SET trashed_at = CASE WHEN $2 THEN now() END
      WHERE id = $1 AND (trashed_at IS NULL) = $2 RETURNING 1)",
                               {id.text(), to == Shelf::trash});
  return !moved.empty();
}

bool drop_project(Sql& sql, const ProjectId& id) {
  lock_chunks(sql, ChunkUse::dropping);
  // So that no takeover gets past the fence below. A commit too locks the lease before the project.
  sql.query("SELECT FROM leases WHERE project = $1 FOR UPDATE", {id.text()});
  if (sql.query("SELECT FROM projects WHERE id = $1 AND trashed_at IS NOT NULL FOR UPDATE", {id.text()}).empty()) {
    return false;
  }
  std::set<std::string> hashes;
  for (const Row& row : sql.query("DELETE FROM files WHERE project = $1 RETURNING sha256", {id.text()})) {
    hashes.insert(row.text(0));
  }
  drop_unheld_chunks(sql, hashes);
  sql.query("SELECT fence_log(leases) FROM leases WHERE project = $1 AND open", {id.text()});
  sql.query("DELETE FROM updates WHERE project = $1 AND count > 0", {id.text()});
  sql.query("DELETE FROM changes WHERE project = $1", {id.text()});
  sql.query("DELETE FROM projects WHERE id = $1", {id.text()});
  sql.query("INSERT INTO dropped_projects VALUES ($1)", {id.text()});
  return true;
}

void drop_trashed_projects(Sql& sql, unsigned older_than_days) {
  for (;;) {
    Transaction transaction(sql);
    const auto due =
        sql.query("SELECT id, name FROM projects WHERE trashed_at <= now() - make_interval(days => $1) LIMIT 1",
                  {std::int64_t{older_than_days}});
    if (due.empty()) break;
    const ProjectId id(due.front().text(0));
    if (!drop_project(sql, id)) continue;
    add_audit(sql, {.actor = "Troupe",
                    .action = "project.destroy",
                    .project = id,
                    .sentence = fmt::format("Deleted the project {} for good, after {} in the trash",
                                            in_quotes(due.front().text(1)), counted(older_than_days, "day"))});
    transaction.commit();
  }
  sql.query("DELETE FROM updates WHERE project = ANY(ARRAY(SELECT id FROM dropped_projects)) AND count > 0");
  sql.query("DELETE FROM changes WHERE project = ANY(ARRAY(SELECT id FROM dropped_projects))");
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

std::vector<AccountId> owners_of(Sql& sql, const ProjectId& project) {
  std::vector<AccountId> owners;
  for (const Row& row : sql.query(R"(
      SELECT account FROM members JOIN accounts ON accounts.id = account JOIN projects ON projects.id = project
      WHERE project = $1 AND role = 'owner' ORDER BY account <> keeper, disabled, account)",
                                  {project.text()})) {
    owners.push_back(AccountId{row.number(0)});
  }
  return owners;
}

}  // namespace troupe::server::store
