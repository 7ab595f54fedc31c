#include "server/store/migrations.hpp"

#include <array>
#include <thread>

#include "migration_list.hpp"

namespace troupe::server::store {
namespace {

/// Advisory locks are named by two numbers. The first, "Trou" in ASCII, keeps Troupe's apart from others'.
constexpr std::int64_t lock_space = 0x54726f75;
enum Lock : std::int64_t { server_lock = 1, migration_lock = 2, rights_lock = 3 };

}  // namespace

std::int64_t latest_version() { return std::ssize(embedded::migrations); }

Result<std::int64_t> stored_version(Sql& sql) {
  if (sql.query("SELECT to_regclass('migrations') IS NULL").front().flag(0)) return 0;
  const std::int64_t applied = sql.query("SELECT coalesce(max(version), 0) FROM migrations").front().number(0);
  if (applied > latest_version()) {
    return fail("The database is at version {}, and this server knows only up to {}. Run a newer troupe-server.",
                applied, latest_version());
  }
  return applied;
}

void hold_migrations(Sql& sql) {
  sql.query("SELECT pg_advisory_lock_shared($1::int, $2::int)", {lock_space, std::int64_t{migration_lock}});
}

std::vector<std::string> created_names(std::string_view kind) {
  const std::string opening = fmt::format("\nCREATE {} ", kind);
  std::vector<std::string> names;
  if (kind == "TABLE") names.emplace_back("migrations");
  for (const auto migration : embedded::migrations) {
    const std::string script = "\n" + std::string(migration());
    for (std::size_t at = script.find(opening); at != std::string::npos; at = script.find(opening, at)) {
      at += opening.size();
      names.push_back(script.substr(at, script.find_first_of(" (;\n", at) - at));
    }
  }
  return names;
}

Result<> migrate(Sql& sql) {
  Transaction transaction(sql);
  TROUPE_TRY(migrate_to(sql, latest_version()));
  transaction.commit();
  return {};
}

Result<> migrate_to(Sql& sql, std::int64_t version) {
  const std::string encoding = sql.query("SHOW server_encoding").front().text(0);
  // SQL_ASCII, which initdb picks where no locale is set, keeps UTF-8 as it is given.
  if (encoding != "UTF8" && encoding != "SQL_ASCII") {
    return fail("The database's encoding is {}. Create one with ENCODING 'UTF8'.", encoding);
  }

  sql.query("SELECT pg_advisory_xact_lock($1::int, $2::int)", {lock_space, std::int64_t{migration_lock}});
  sql.script("CREATE TABLE IF NOT EXISTS migrations (version int PRIMARY KEY, applied_at timestamptz DEFAULT now())");
  const Result<std::int64_t> applied = stored_version(sql);
  TROUPE_TRY(applied);
  for (std::int64_t next = *applied + 1; next <= version; ++next) {
    sql.script(embedded::migrations.at(static_cast<std::size_t>(next - 1))());
    sql.query("INSERT INTO migrations (version) VALUES ($1)", {next});
  }
  return {};
}

bool lock_out_servers(Sql& sql) {
  for (int attempt = 0; attempt < 30; ++attempt) {
    const auto rows =
        sql.query("SELECT pg_try_advisory_lock($1::int, $2::int)", {lock_space, std::int64_t{server_lock}});
    if (rows.front().flag(0)) return true;
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
  }
  return false;
}

bool count_as_server(Sql& sql) {
  const std::initializer_list<Parameter> lock{lock_space, std::int64_t{server_lock}};
  if (!sql.query("SELECT pg_try_advisory_lock_shared($1::int, $2::int)", lock).front().flag(0)) return false;
  sql.query("SELECT pg_advisory_unlock($1::int, $2::int)", lock);
  return true;
}

void lock_rights(Sql& sql) {
  sql.query("SELECT pg_advisory_xact_lock($1::int, $2::int)", {lock_space, std::int64_t{rights_lock}});
}

std::int64_t generation(Sql& sql) { return sql.query("SELECT latest FROM server_starts").at(0).number(0); }

}  // namespace troupe::server::store
