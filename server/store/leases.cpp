#include "server/store/leases.hpp"

#include <utility>

#include "server/store/array.hpp"

namespace troupe::server::store {
namespace {

/// "TrSv" in ASCII, as `server_lives` in the migrations has it.
constexpr std::int64_t lock_space = 0x54725376;

std::int64_t number_of(ServerId server) { return std::to_underlying(server); }

std::optional<Holder> holder_in(const std::vector<Row>& rows) {
  if (rows.empty() || rows.front().text(0).empty()) return std::nullopt;
  return Holder{static_cast<ServerId>(rows.front().number(0)), rows.front().number(1)};
}

}  // namespace

std::string session_name(ServerId server) { return fmt::format("troupe-server {}", number_of(server)); }

void enlist(Sql& sql, const Contact& server) {
  // Shared, so that it need not wait for the database to notice that the connection before this one is dead.
  sql.query("SELECT pg_advisory_lock_shared($1::int, $2::int)", {lock_space, number_of(server.id)});
  sql.query("INSERT INTO servers VALUES ($1, $2, $3, $4, $5, now()) ON CONFLICT DO NOTHING",
            {number_of(server.id), server.host, std::int64_t{server.port}, server.fingerprint, server.secret});
  // Losing the last renewals in a crash does no harm, and an idle server then leaves the disk in peace.
  sql.script("SET synchronous_commit = off");
}

std::optional<Renewal> renew(Sql& sql, ServerId server, std::chrono::milliseconds lifetime) {
  const auto rows = sql.query(R"(
      UPDATE servers SET expires_at = clock_timestamp() + $2 * interval '1 ms' WHERE id = $1
      RETURNING losses, NOT EXISTS (SELECT FROM servers WHERE id <> $1))",
                              {number_of(server), std::int64_t{lifetime.count()}});
  if (rows.empty()) return std::nullopt;
  return Renewal{rows.front().number(0), rows.front().flag(1)};
}

void resign(Sql& sql, ServerId server) { sql.query("DELETE FROM servers WHERE id = $1", {number_of(server)}); }

Contacts other_servers(Sql& sql, ServerId self) {
  Contacts others;
  for (const Row& row : sql.query(R"(
      SELECT id, host, port, fingerprint, secret FROM servers
      WHERE id <> $1 AND expires_at > now() AND server_lives(servers))",
                                  {number_of(self)})) {
    const auto id = static_cast<ServerId>(row.number(0));
    others[id] = {id, row.text(1), static_cast<std::uint16_t>(row.number(2)), row.text(3), row.text(4)};
  }
  return others;
}

void clear_up_after_servers(Sql& sql, ServerId self) {
  sql.query(R"(
      WITH forgotten AS (DELETE FROM servers WHERE id <> $1 AND expires_at < now() - interval '1 day')
      SELECT pg_terminate_backend(pid) FROM pg_stat_activity
      WHERE EXISTS (SELECT FROM servers WHERE id <> $1 AND expires_at < now())
        AND datname = current_database() AND usename = current_user AND xact_start < now() - interval '1 s'
        AND application_name IN (SELECT 'troupe-server ' || id FROM servers WHERE id <> $1 AND expires_at < now()))",
            {number_of(self)});
}

std::optional<Holder> lease_holder(Sql& sql, const ProjectId& project) {
  return holder_in(sql.query("SELECT server, epoch FROM leases WHERE project = $1", {project.text()}));
}

std::optional<Holder> take_lease(Sql& sql, const ProjectId& project, ServerId taker) {
  return holder_in(sql.query("SELECT server, epoch FROM take_lease($1, $2)", {project.text(), number_of(taker)}));
}

Epochs leases_of(Sql& sql, ServerId server) {
  Epochs epochs;
  for (const Row& row : sql.query("SELECT project, epoch FROM leases WHERE server = $1", {number_of(server)}))
    epochs.emplace(row.text(0), row.number(1));
  return epochs;
}

void free_leases(Sql& sql, ServerId server, const Epochs& leases) {
  Array projects(Array::Of::text);
  Array epochs(Array::Of::bigint);
  for (const auto& [project, epoch] : leases) {
    projects.add(project.text());
    epochs.add(epoch);
  }
  sql.query(R"(
      UPDATE leases SET server = NULL, open = false FROM unnest($2::text[], $3::bigint[]) AS freed (project, epoch)
      WHERE server = $1 AND leases.project = freed.project AND leases.epoch = freed.epoch)",
            {number_of(server), projects.parameter(), epochs.parameter()});
}

}  // namespace troupe::server::store
