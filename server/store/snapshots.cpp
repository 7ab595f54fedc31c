#include "server/store/snapshots.hpp"

#include <fmt/ranges.h>

#include <utility>

#include "core/base/result.hpp"
#include "server/store/usage.hpp"

namespace troupe::server::store {
namespace {

using protocol::Snapshot;
using protocol::SnapshotId;

/// An empty `id` and a negative `sequence` each match all.
std::vector<Snapshot> find_snapshots(Sql& sql, const ProjectId& project, const SnapshotId& id, std::int64_t sequence) {
  std::vector<Snapshot> found;
  for (const Row& row : sql.query(R"(
      SELECT snapshots.id, snapshots.name, automatic, accounts.name, utc_text(snapshots.created_at), record_count,
             pg_column_size(records_v1)
      FROM snapshots LEFT JOIN accounts ON accounts.id = author
      WHERE project = $1 AND ($2 = '' OR snapshots.id = $2) AND ($3::bigint < 0 OR sequence = $3)
      ORDER BY snapshots.created_at DESC)",
                                  {project.text(), id.text(), sequence})) {
    found.push_back(
        {SnapshotId(row.text(0)), row.text(1), row.flag(2), row.text(3), row.text(4), row.number(5), row.number(6)});
  }
  return found;
}

std::optional<Snapshot> first_of(const std::vector<Snapshot>& found) {
  return found.empty() ? std::nullopt : std::optional(found.front());
}

}  // namespace

std::expected<Snapshot, protocol::Shortfall> add_snapshot(Sql& sql, const ProjectId& project, const Snapshot& snapshot,
                                                          AccountId author, const Version& version, double share) {
  Transaction transaction(sql);
  const protocol::Quota quota = lock_quota(sql, keeper_of(sql, project));
  const auto id = SnapshotId::random();
  sql.expect_to_write(version.records.size());
  sql.query(R"(
      INSERT INTO snapshots (id, project, name, automatic, author, sequence, record_count, files, records_v1)
      VALUES ($1, $2, $3, $4, nullif($5::bigint, 0), $6, $7, string_to_array($8, ','), $9))",
            {id.text(), project.text(), snapshot.name, snapshot.automatic, std::to_underlying(author), version.sequence,
             version.record_count, fmt::to_string(fmt::join(version.files, ",")), version.records});
  // PostgreSQL compresses it, so its size is known only now.
  Snapshot added = find_snapshot(sql, project, id).value();
  const auto kept_free = static_cast<std::int64_t>(static_cast<double>(quota.limit) * (1 - share));
  TROUPE_TRY(quota.check(added.bytes, -kept_free));
  transaction.commit();
  return added;
}

std::vector<Snapshot> snapshots_of(Sql& sql, const ProjectId& project) { return find_snapshots(sql, project, {}, -1); }

std::optional<Snapshot> find_snapshot(Sql& sql, const ProjectId& project, const SnapshotId& id) {
  return id ? first_of(find_snapshots(sql, project, id, -1)) : std::nullopt;
}

std::optional<Snapshot> snapshot_at(Sql& sql, const ProjectId& project, std::int64_t sequence) {
  return first_of(find_snapshots(sql, project, {}, sequence));
}

std::string snapshot_records(Sql& sql, const SnapshotId& id) {
  auto rows = sql.query("SELECT records_v1 FROM snapshots WHERE id = $1", {id.text()});
  return rows.empty() ? std::string() : std::move(rows.front().columns.front());
}

void name_snapshot(Sql& sql, const SnapshotId& id, std::string_view name) {
  sql.query("UPDATE snapshots SET name = $2, automatic = false WHERE id = $1", {id.text(), name});
}

void renew_snapshot(Sql& sql, const SnapshotId& id, std::string_view name) {
  sql.query("UPDATE snapshots SET name = $2, created_at = now() WHERE id = $1 AND automatic", {id.text(), name});
}

void delete_snapshot(Sql& sql, const SnapshotId& id) { sql.query("DELETE FROM snapshots WHERE id = $1", {id.text()}); }

void delete_snapshots(Sql& sql, const ProjectId& project, bool automatic) {
  sql.query("DELETE FROM snapshots WHERE project = $1 AND automatic = $2", {project.text(), automatic});
}

void thin_snapshots(Sql& sql) {
  // The oldest of each span stays, so that a survivor is not displaced as later ones age into its span.
  sql.query(R"(
      WITH aged AS (
        SELECT id, project, created_at, now() - created_at AS age,
               row_number() OVER (PARTITION BY project ORDER BY created_at DESC) AS recency
        FROM snapshots WHERE automatic
      ), ranked AS (
        SELECT *, row_number() OVER (PARTITION BY project, date_trunc(
          CASE WHEN age < '7 days' THEN 'day' WHEN age < '60 days' THEN 'week' ELSE 'month' END, created_at, 'UTC'),
          age < '7 days', age < '60 days' ORDER BY created_at) AS place
        FROM aged
      )
      DELETE FROM snapshots WHERE id IN (
        SELECT id FROM ranked WHERE recency > 1 AND (age > '365 days' OR place > 1 AND (age > '1 day' OR recency > 30))))");
}

}  // namespace troupe::server::store
