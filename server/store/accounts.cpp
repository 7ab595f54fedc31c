#include "server/store/accounts.hpp"

#include <utility>

#include "server/store/agents.hpp"

namespace troupe::server::store {
namespace {

using std::to_underlying;

Account account_in(const Row& row) {
  return {AccountId{row.number(0)}, row.text(1), row.text(2), row.flag(3), row.flag(4), row.number(5)};
}

}  // namespace

std::optional<Account> find_account(Sql& sql, std::string_view name) {
  const auto rows = sql.query(R"(SELECT id, name, password_hash, admin, disabled, quota_bytes FROM accounts
                                 WHERE lower(name) = lower($1::text COLLATE "C"))",
                              {name});
  return rows.empty() ? std::nullopt : std::optional(account_in(rows.front()));
}

std::vector<Account> all_accounts(Sql& sql) {
  std::vector<Account> accounts;
  for (const Row& row :
       sql.query("SELECT id, name, password_hash, admin, disabled, quota_bytes FROM accounts ORDER BY lower(name)")) {
    accounts.push_back(account_in(row));
  }
  return accounts;
}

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

bool add_account(Sql& sql, const Account& account) {
  const auto rows =
      sql.query(R"(
      INSERT INTO accounts (name, password_hash, admin, disabled, quota_bytes) VALUES ($1, $2, $3, $4, $5)
      ON CONFLICT DO NOTHING RETURNING id)",
                {account.name, account.password_hash, account.admin, account.disabled, account.quota_bytes});
  return !rows.empty();
}

void save_account(Sql& sql, const Account& account) {
  sql.query(
      "UPDATE accounts SET name = $2, password_hash = $3, admin = $4, disabled = $5, quota_bytes = $6 WHERE id = $1",
      {to_underlying(account.id), account.name, account.password_hash, account.admin, account.disabled,
       account.quota_bytes});
}

bool has_accounts(Sql& sql) { return !sql.query("SELECT 1 FROM accounts LIMIT 1").empty(); }

bool has_enabled_admin(Sql& sql) {
  return !sql.query("SELECT 1 FROM accounts WHERE admin AND NOT disabled LIMIT 1").empty();
}

bool add_session(Sql& sql, const Account& account, std::string_view token_sha256) {
  const auto rows = sql.query(R"(
      INSERT INTO sessions (account, token_sha256)
      SELECT id, $3 FROM accounts WHERE id = $1 AND password_hash = $2 AND NOT disabled FOR SHARE RETURNING id)",
                              {to_underlying(account.id), account.password_hash, token_sha256});
  return !rows.empty();
}

std::optional<Caller> find_caller(Sql& sql, std::string_view token_sha256) {
  const auto rows = sql.query(R"(
      SELECT accounts.id, sessions.id, name, admin FROM sessions JOIN accounts ON accounts.id = account
      WHERE token_sha256 = $1 AND NOT disabled)",
                              {token_sha256});
  if (rows.empty()) return std::nullopt;
  const Row& row = rows.front();
  return Caller{AccountId{row.number(0)}, SessionId{row.number(1)}, row.text(2), row.flag(3)};
}

void end_session(Sql& sql, SessionId session) {
  sql.query("DELETE FROM sessions WHERE id = $1", {to_underlying(session)});
}

void end_sessions(Sql& sql, AccountId account, SessionId except) {
  sql.query("DELETE FROM sessions WHERE account = $1 AND id <> $2", {to_underlying(account), to_underlying(except)});
}

Rights rights_of(Sql& sql, AccountId account) {
  const std::int64_t id = to_underlying(account);
  const Row own = sql.query("SELECT name, admin FROM accounts WHERE id = $1", {id}).at(0);
  Rights rights{.account = account, .name = own.text(0), .admin = own.flag(1)};
  for (const Row& row : sql.query("SELECT id FROM sessions WHERE account = $1", {id})) {
    rights.sessions.insert(SessionId{row.number(0)});
  }
  for (const Row& row : sql.query("SELECT project, role FROM members WHERE account = $1", {id})) {
    rights.roles.emplace(row.text(0), protocol::parse_role(row.text(1)).value());
  }
  for (Grant& grant : grants_of(sql, account)) {
    if (!grant.paused) rights.agents.emplace(grant.id, grant);
  }
  return rights;
}

}  // namespace troupe::server::store
