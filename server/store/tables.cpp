#include "server/store/tables.hpp"

#include <fmt/ranges.h>

#include "server/store/migrations.hpp"

namespace troupe::server::store {
namespace {

/// As an SQL array.
std::string own_tables() { return fmt::format("{{{}}}", fmt::join(created_names("TABLE"), ",")); }

std::string identifier(std::string_view name) {
  std::string text = "\"";
  for (const char letter : name) text.append(letter == '"' ? 2 : 1, letter);
  return text + '"';
}

std::string copy_statement(const Json& table, std::string_view direction) {
  std::vector<std::string> columns;
  for (const Json& column : array_at(table, "columns")) columns.push_back(identifier(column.as_string()));
  return fmt::format("COPY {} ({}) {} (FORMAT binary)", identifier(text_at(table, "name")), fmt::join(columns, ", "),
                     direction);
}

JsonArray list_tables(Sql& sql) {
  JsonArray tables;
  for (const Row& row : sql.query(R"(
      SELECT name, json_agg(attname ORDER BY attnum)
      FROM unnest($1::text[]) AS name JOIN pg_attribute ON attrelid = to_regclass(name)
      WHERE attnum > 0 AND NOT attisdropped AND attgenerated = '' GROUP BY name ORDER BY name)",
                                  {own_tables()})) {
    tables.push_back(JsonObject{{"name", row.text(0)}, {"columns", parse_json(row.text(1)).value()}});
  }
  return tables;
}

void drop_everything(Sql& sql) {
  for (const std::string_view kind : {"VIEW", "TABLE", "FUNCTION", "SEQUENCE", "TYPE"}) {
    for (const std::string& name : created_names(kind))
      sql.script(fmt::format("DROP {} IF EXISTS {} CASCADE", kind, name));
  }
}

/// Foreign keys and triggers are set aside meanwhile, so that the order of tables and rows does not matter.
void fill(Sql& sql, const Json& outline, const std::function<Bytes()>& next) {
  const std::vector<Row> keys = sql.query(R"(
      SELECT conrelid::regclass, quote_ident(conname), pg_get_constraintdef(oid) FROM pg_constraint
      WHERE contype = 'f' AND conrelid IN (SELECT to_regclass(name) FROM unnest($1::text[]) AS name))",
                                          {own_tables()});
  for (const Row& key : keys) sql.script(fmt::format("ALTER TABLE {} DROP CONSTRAINT {}", key.text(0), key.text(1)));
  for (const Json& table : array_at(outline, "tables")) {
    const std::string name = identifier(text_at(table, "name"));
    sql.script(fmt::format("ALTER TABLE {0} DISABLE TRIGGER USER; TRUNCATE {0}", name));
    sql.copy_in(copy_statement(table, "FROM STDIN"), next);
    sql.script(fmt::format("ALTER TABLE {0} ENABLE TRIGGER USER; ANALYZE {0}", name));
  }
  for (const Row& key : keys)
    sql.script(fmt::format("ALTER TABLE {} ADD CONSTRAINT {} {}", key.text(0), key.text(1), key.text(2)));
  for (const auto& [name, value] : object_at(outline, "sequences"))
    sql.query("SELECT setval($1::text::regclass, $2::bigint)", {identifier(name), std::string_view(value.as_string())});
}

}  // namespace

Dump::Dump(Sql& sql) : sql_(sql) {
  hold_migrations(sql);
  transaction_.emplace(sql);
  sql.script(R"(SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY;
                SET LOCAL statement_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = 0)");
}

Result<Json> Dump::outline() {
  const Result<std::int64_t> version = stored_version(sql_);
  TROUPE_TRY(version);
  if (*version == 0) return fail("No troupe-server has used this database, so there is nothing to back up.");
  JsonObject sequences;
  for (const Row& row : sql_.query(R"(
      SELECT relname, pg_sequence_last_value(oid) FROM pg_class
      WHERE relkind = 'S' AND (oid IN (SELECT to_regclass(name) FROM unnest($2::text[]) AS name) OR oid IN (
        SELECT objid FROM pg_depend WHERE refobjid IN (SELECT to_regclass(name) FROM unnest($1::text[]) AS name))))",
                                   {own_tables(), fmt::format("{{{}}}", fmt::join(created_names("SEQUENCE"), ","))})) {
    if (!row.text(1).empty()) sequences[row.text(0)] = row.text(1);
  }
  return JsonObject{{"version", *version}, {"tables", list_tables(sql_)}, {"sequences", std::move(sequences)}};
}

void Dump::read(const Json& table, const std::function<void(ByteView)>& take) {
  sql_.copy_out(copy_statement(table, "TO STDOUT"), take);
}

Result<> replace_tables(Sql& sql, const Json& outline, const std::function<Bytes()>& next) {
  sql.script("SET LOCAL statement_timeout = 0");
  // This takes the lock on migrations, which waits for a backup that is under way.
  TROUPE_TRY(migrate_to(sql, 0));
  const bool used = stored_version(sql).value() > 0;
  const std::int64_t starts = used ? generation(sql) : 0;
  // In a database that Troupe never used, a table with one of its names is someone else's.
  if (used) drop_everything(sql);
  TROUPE_TRY(migrate_to(sql, static_cast<std::int64_t>(number_at(outline, "version"))));
  if (list_tables(sql) != array_at(outline, "tables")) return fail("The backup's tables are not those of its version.");
  fill(sql, outline, next);
  // A server that was only cut off then finds that it must not go on.
  sql.query("UPDATE server_starts SET latest = greatest(latest, $1) + 1", {starts});
  TROUPE_TRY(migrate_to(sql, latest_version()));
  sql.query("DELETE FROM servers");
  return {};
}

}  // namespace troupe::server::store
