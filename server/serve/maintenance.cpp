#include "server/serve/maintenance.hpp"

#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "core/base/utc.hpp"
#include "server/accounts/recovery.hpp"
#include "server/serve/backup_file.hpp"
#include "server/serve/certificate.hpp"
#include "server/store/migrations.hpp"
#include "server/store/tables.hpp"

namespace troupe::server {
namespace {

namespace fs = std::filesystem;

// A backup's sections are the Dump's outline with the time, the server's own key and certificate if it has one, and
// then each table.

Result<Json> read_outline(BackupReader& reader, const fs::path& file) {
  Result<Json> outline = parse_json(reader.section());
  const double version = outline ? number_at(*outline, "version") : 0;
  if (version < 1) return fail("{} is damaged. Nothing was changed.", file.string());
  if (version > static_cast<double>(store::latest_version())) {
    return fail("{} is of version {}, and this server knows only up to {}. Restore it with a newer troupe-server.",
                file.string(), version, store::latest_version());
  }
  return outline;
}

Result<> verify(const fs::path& file) {
  BackupReader reader(file);
  const Result<Json> outline = read_outline(reader, file);
  TROUPE_TRY(outline);
  reader.section();
  for (std::size_t left = array_at(*outline, "tables").size(); left > 0;) {
    if (reader.next().empty()) --left;
  }
  reader.expect_end();
  return {};
}

Result<Bytes> own_key(const Site& site) {
  if (site.data.empty() || !fs::exists(site.data / own_key_file)) return {};
  return read_file(site.data / own_key_file, limits::mebibyte);
}

}  // namespace

Result<std::string> back_up(const Site& site, const fs::path& file) {
  Result<platform::NewFile> draft = platform::NewFile::open(file);
  TROUPE_TRY(draft);
  const Result<Reached> reached = reach_database(site);
  TROUPE_TRY(reached);
  const Result<Bytes> key = own_key(site);
  TROUPE_TRY(key);
  Sql sql(reached->address);
  store::Dump dump(sql);
  Result<Json> outline = dump.outline();
  TROUPE_TRY(outline);
  outline->as_object()["time"] = utc_text(utc_now());

  BackupWriter writer(std::move(*draft));
  for (const Bytes& section : {to_text(*outline), *key}) {
    writer.write(section);
    writer.end_section();
  }
  for (const Json& table : array_at(*outline, "tables")) {
    dump.read(table, [&](ByteView bytes) { writer.write(bytes); });
    writer.end_section();
  }
  writer.finish();
  return fmt::format("Wrote {}: {} bytes, with the database{}.", file.string(), fs::file_size(file),
                     key->empty() ? " and no certificate" : " and the server's own certificate");
}

Result<std::string> restore(const Site& site, const fs::path& file, bool replace) {
  TROUPE_TRY(verify(file));
  BackupReader reader(file);
  const Result<Json> outline = read_outline(reader, file);
  TROUPE_TRY(outline);
  const Bytes key = reader.section();
  if (!key.empty() && site.data.empty()) return fail("The backup holds the server's certificate. Give --data for it.");

  const Result<Reached> reached = take_database(site);
  TROUPE_TRY(reached);
  Sql sql(reached->address);
  if (!store::lock_out_servers(sql)) return fail("A troupe-server is running on this database. Stop it first.");
  const Result<std::int64_t> version = store::stored_version(sql);
  TROUPE_TRY(version);
  if (!replace && (*version > 0 || (!key.empty() && fs::exists(site.data / own_key_file)))) {
    return fail("There is already a server's data here. Add --replace to lose it in favour of the backup.");
  }

  // Written before the commit and put in place after it, so that a full disk stops both.
  std::optional<platform::NewFile> key_file;
  if (!key.empty()) {
    Result<platform::NewFile> draft = platform::NewFile::open(site.data / own_key_file);
    TROUPE_TRY(draft);
    TROUPE_TRY(key_file.emplace(std::move(*draft)).write(key));
  }
  Transaction transaction(sql);
  TROUPE_TRY(store::replace_tables(sql, *outline, [&] { return reader.next(); }));
  transaction.commit();
  if (key_file) TROUPE_TRY(key_file->keep());
  return fmt::format("Restored the backup of {}.", printable(text_at(*outline, "time")));
}

Result<std::string> recover_administrator(const Site& site, const std::string& name, const Settings& settings) {
  const Result<Reached> reached = reach_database(site);
  TROUPE_TRY(reached);
  Sql sql(reached->address);
  const Result<std::int64_t> version = store::stored_version(sql);
  TROUPE_TRY(version);
  if (*version == 0) return fail("No troupe-server has used this database, so it has no accounts.");
  if (*version < store::latest_version()) {
    if (!store::lock_out_servers(sql))
      return fail("An older troupe-server is running on this database. Stop it first.");
    TROUPE_TRY(store::migrate(sql));
  }
  const std::string chosen = platform::take_variable("TROUPE_ADMIN_PASSWORD");
  const auto password = recover_admin(sql, name, chosen.empty() ? std::nullopt : std::optional(chosen), settings);
  TROUPE_TRY(password);
  return fmt::format("{} is an enabled administrator, with the password {}", name,
                     chosen.empty() ? *password : "in TROUPE_ADMIN_PASSWORD");
}

}  // namespace troupe::server
