#include "server/store/accounts.hpp"

#include <utility>

#include "server/base/log.hpp"
#include "server/store/agents.hpp"

namespace troupe::server::store {
namespace {

using std::to_underlying;
using enum protocol::Creation;

/// With `every` false, the one with this name or id.
std::vector<Account> find_accounts(Sql& sql, bool every, std::string_view name, AccountId id) {
  std::vector<Account> accounts;
  const auto permission = [](const std::string& text) { return protocol::parse_permission(text).value(); };
  for (const Row& row : sql.query(R"(
      WITH wanted AS (
        SELECT * FROM accounts WHERE $1
        UNION ALL SELECT * FROM accounts WHERE lower(name) = lower($2::text COLLATE "C") AND deleted_at IS NULL
        UNION ALL SELECT * FROM accounts WHERE id = $3)
      SELECT id, name, password_hash, admin, disabled, quota_bytes, must_change_password,
             create_projects, create_agents, create_releases, public_id, utc_text(created_at),
             utc_text((SELECT max(used_at) FROM sessions WHERE account = wanted.id))
      FROM wanted WHERE deleted_at IS NULL ORDER BY lower(name))",
                                  {every, name, to_underlying(id)})) {
    accounts.push_back({AccountId{row.number(0)},
                        row.text(1),
                        row.text(2),
                        row.flag(3),
                        row.flag(4),
                        row.number(5),
                        row.flag(6),
                        {{permission(row.text(7)), permission(row.text(8)), permission(row.text(9))}},
                        row.text(10),
                        row.text(11),
                        row.text(12)});
  }
  return accounts;
}

std::optional<Account> first_of(const std::vector<Account>& accounts) {
  return accounts.empty() ? std::nullopt : std::optional(accounts.front());
}

}  // namespace

std::optional<Account> find_account(Sql& sql, std::string_view name) {
  return first_of(find_accounts(sql, false, name, {}));
}

std::optional<Account> find_account(Sql& sql, AccountId id) { return first_of(find_accounts(sql, false, "", id)); }

std::vector<Account> all_accounts(Sql& sql) { return find_accounts(sql, true, "", {}); }

std::vector<std::string> teammates(Sql& sql, AccountId account) {
  std::vector<std::string> names;
  for (const Row& row : sql.query(R"(
      SELECT name FROM accounts WHERE NOT disabled AND (id = $1 OR id IN (
        SELECT theirs.account FROM members mine JOIN members theirs USING (project) WHERE mine.account = $1))
      ORDER BY lower(name))",
                                  {to_underlying(account)})) {
    names.push_back(row.text(0));
  }
  return names;
}

std::optional<AccountId> add_account(Sql& sql, const Account& account) {
  const auto rows =
      sql.query(R"(
      INSERT INTO accounts (name, password_hash, admin, disabled, quota_bytes, must_change_password,
                            create_projects, create_agents, create_releases)
      VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9) ON CONFLICT DO NOTHING RETURNING id)",
                {account.name, account.password_hash, account.admin, account.disabled, account.quota_bytes,
                 account.must_change_password, name_of(account.permissions[projects]),
                 name_of(account.permissions[agents]), name_of(account.permissions[releases])});
  return rows.empty() ? std::nullopt : std::optional(AccountId{rows.front().number(0)});
}

void save_account(Sql& sql, const Account& account) {
  sql.query(R"(
      UPDATE accounts SET name = $2, password_hash = $3, admin = $4, disabled = $5, quota_bytes = $6,
             must_change_password = $7, create_projects = $8, create_agents = $9, create_releases = $10
      WHERE id = $1)",
            {to_underlying(account.id), account.name, account.password_hash, account.admin, account.disabled,
             account.quota_bytes, account.must_change_password, name_of(account.permissions[projects]),
             name_of(account.permissions[agents]), name_of(account.permissions[releases])});
}

void delete_account(Sql& sql, AccountId account) {
  end_sessions(sql, account);
  sql.query("DELETE FROM members WHERE account = $1", {to_underlying(account)});
  sql.query("UPDATE accounts SET deleted_at = now(), disabled = true, admin = false, password_hash = '' WHERE id = $1",
            {to_underlying(account)});
}

std::vector<std::pair<ProjectId, std::string>> projects_in_care(Sql& sql, AccountId account) {
  sql.query("SELECT FROM accounts WHERE id = $1 FOR UPDATE", {to_underlying(account)});
  std::vector<std::pair<ProjectId, std::string>> found;
  for (const Row& row : sql.query(R"(
      SELECT id, name FROM projects WHERE keeper = $1 OR id IN (
        SELECT project FROM members mine WHERE account = $1 AND role = 'owner' AND NOT EXISTS (
          SELECT FROM members WHERE project = mine.project AND role = 'owner' AND account <> $1))
      ORDER BY name, id)",
                                  {to_underlying(account)})) {
    found.emplace_back(row.text(0), row.text(1));
  }
  return found;
}

bool has_accounts(Sql& sql) { return !sql.query("SELECT 1 FROM accounts LIMIT 1").empty(); }

bool has_enabled_admin(Sql& sql) {
  return !sql.query("SELECT 1 FROM accounts WHERE admin AND NOT disabled LIMIT 1").empty();
}

std::optional<SessionId> add_session(Sql& sql, const Account& account, std::string_view token_sha256,
                                     const protocol::SignIn& details, std::chrono::seconds lifetime) {
  sql.query("DELETE FROM sessions WHERE account = $1 AND expires_at <= now()", {to_underlying(account.id)});
  // Rounded up, since times are sent and compared in whole seconds.
  const auto rows = sql.query(R"(
      INSERT INTO sessions (account, token_sha256, label, address, client, expires_at)
      SELECT id, $3, $4, $5, $6, date_trunc('second', now()) + make_interval(secs => nullif($7::bigint, 0) + 1)
      FROM accounts WHERE id = $1 AND password_hash = $2 AND NOT disabled FOR SHARE RETURNING id)",
                              {to_underlying(account.id), account.password_hash, token_sha256, details.name,
                               details.address, details.client, std::int64_t{lifetime.count()}});
  return rows.empty() ? std::nullopt : std::optional(SessionId{rows.front().number(0)});
}

std::optional<Caller> find_caller(Sql& sql, std::string_view token_sha256) {
  const auto rows = sql.query(R"(
      SELECT accounts.id, sessions.id, name, admin, must_change_password, label <> '', utc_text(expires_at),
             used_at > now() - interval '1 minute'
      FROM sessions JOIN accounts ON accounts.id = account
      WHERE token_sha256 = $1 AND NOT disabled AND (expires_at > now()) IS NOT FALSE)",
                              {token_sha256});
  if (rows.empty()) return std::nullopt;
  const Row& row = rows.front();
  if (!row.flag(7)) {
    try {
      sql.query(R"(UPDATE sessions SET used_at = now()
                   WHERE id = (SELECT id FROM sessions WHERE id = $1 FOR NO KEY UPDATE SKIP LOCKED))",
                {row.number(1)});
    } catch (const DatabaseError& error) {
      // A database that cannot write, as on a full disk, must still let people read and free space.
      log::error("The use of a sign-in was not noted: {}", error.what());
    }
  }
  return Caller{AccountId{row.number(0)},
                SessionId{row.number(1)},
                row.text(2),
                row.flag(3),
                std::nullopt,
                row.flag(4),
                row.flag(5),
                parse_utc(row.text(6))};
}

std::vector<protocol::SignIn> sessions_of(Sql& sql, AccountId account) {
  std::vector<protocol::SignIn> sessions;
  for (const Row& row : sql.query(R"(
      SELECT id, label, address, client, utc_text(created_at), utc_text(used_at), utc_text(expires_at)
      FROM sessions WHERE account = $1 AND (expires_at > now()) IS NOT FALSE ORDER BY id DESC)",
                                  {to_underlying(account)})) {
    sessions.push_back({row.number(0), row.text(1), row.text(2), row.text(3), row.text(4), row.text(5), row.text(6)});
  }
  return sessions;
}

void end_session(Sql& sql, SessionId session) {
  sql.query("DELETE FROM sessions WHERE id = $1", {to_underlying(session)});
}

void end_sessions(Sql& sql, AccountId account, SessionId except) {
  sql.query("DELETE FROM sessions WHERE account = $1 AND id <> $2", {to_underlying(account), to_underlying(except)});
}

protocol::Policy policy(Sql& sql) {
  const Row row = sql.query(R"(SELECT only_admins_create_projects, only_admins_create_agents,
                                      only_admins_create_releases, invitations_make_accounts FROM policy)")
                      .at(0);
  return {{{row.flag(0), row.flag(1), row.flag(2)}}, row.flag(3)};
}

void save_policy(Sql& sql, const protocol::Policy& policy) {
  sql.query(R"(UPDATE policy SET only_admins_create_projects = $1, only_admins_create_agents = $2,
                                 only_admins_create_releases = $3, invitations_make_accounts = $4)",
            {policy.administrators_only[projects], policy.administrators_only[agents],
             policy.administrators_only[releases], policy.invitations_make_accounts});
}

Rights rights_of(Sql& sql, AccountId account) {
  const std::int64_t id = to_underlying(account);
  const Row own = sql.query("SELECT name, admin FROM accounts WHERE id = $1", {id}).at(0);
  Rights rights{.account = account, .name = own.text(0), .admin = own.flag(1)};
  for (const Row& row : sql.query(R"(
      SELECT sessions.id FROM sessions JOIN accounts ON accounts.id = account
      WHERE account = $1 AND NOT must_change_password AND (expires_at > now()) IS NOT FALSE)",
                                  {id})) {
    rights.sessions.insert(SessionId{row.number(0)});
  }
  for (const Row& row : sql.query(R"(
      SELECT project, role FROM members JOIN projects ON id = project WHERE account = $1 AND trashed_at IS NULL)",
                                  {id})) {
    rights.roles.emplace(row.text(0), protocol::parse_role(row.text(1)).value());
  }
  for (Grant& grant : grants_of(sql, account)) {
    if (!grant.paused) rights.agents.emplace(grant.id, grant);
  }
  return rights;
}

}  // namespace troupe::server::store
