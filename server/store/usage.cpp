#include "server/store/usage.hpp"

#include <utility>

#include "core/base/result.hpp"
#include "server/store/array.hpp"

namespace troupe::server::store {
namespace {

using std::to_underlying;

/// Adds a long run of new changes to its project's running sum. It never waits for another who is doing so.
void count_history(Sql& sql, AccountId keeper) {
  sql.query(R"(
      WITH free AS MATERIALIZED (
        SELECT project, counted_through FROM upkeep JOIN projects ON id = project
        WHERE keeper = $1 AND EXISTS (SELECT FROM changes WHERE project = id AND sequence > counted_through OFFSET 200)
        FOR UPDATE OF upkeep SKIP LOCKED
      )
      UPDATE upkeep SET history_bytes = history_bytes + news.bytes, counted_through = news.latest
      FROM free, LATERAL (SELECT sum(change_bytes(changes)) AS bytes, max(sequence) AS latest FROM changes
                          WHERE project = free.project AND sequence > free.counted_through) news
      WHERE upkeep.project = free.project AND news.latest IS NOT NULL)",
            {to_underlying(keeper)});
}

struct Measurement {
  protocol::Usage usage;
  std::int64_t reserved = 0;
};

/// One statement reads both, so that an edit which is being stored counts exactly once.
Measurement measure(Sql& sql, AccountId account) {
  count_history(sql, account);
  const Row own = sql.query("SELECT name, quota_bytes FROM accounts WHERE id = $1", {to_underlying(account)}).at(0);
  protocol::Usage usage{{.account = own.text(0), .limit = own.number(1)}};
  std::int64_t reserved = 0;
  for (const Row& row : sql.query(R"(
      SELECT id, name, trashed_at IS NOT NULL,
             (SELECT coalesce(sum(octet_length(yjs_v1)), 0) FROM states WHERE project = id)
               + (SELECT coalesce(sum(octet_length(content)), 0) FROM states JOIN state_parts USING (project, attempt)
                  WHERE project = id)
               + (SELECT coalesce(sum(octet_length(first_v1) + octet_length(later_v1)), 0) FROM updates
                  WHERE project = id),
             coalesce(history_bytes, 0) + (SELECT coalesce(sum(change_bytes(changes)), 0) FROM changes
                                           WHERE project = id AND sequence > coalesce(counted_through, 0)),
             (SELECT coalesce(sum(bytes), 0) FROM files WHERE project = id),
             (SELECT coalesce(sum(pg_column_size(records_v1)), 0) FROM snapshots WHERE project = projects.id),
             (SELECT coalesce(sum(bytes), 0) FROM reservations WHERE project = id AND expires_at > now()
                AND NOT EXISTS (SELECT FROM updates WHERE project = id AND sequence > after_sequence AND count > 0)
                AND NOT EXISTS (SELECT FROM states WHERE project = id AND sequence > after_sequence)),
             (SELECT coalesce(sum(pg_column_size(records_v1)), 0) FROM releases WHERE project = projects.id)
      FROM projects LEFT JOIN upkeep ON upkeep.project = id WHERE keeper = $1)",
                                  {to_underlying(account)})) {
    usage.projects.push_back({ProjectId(row.text(0)), row.text(1), row.flag(2), row.number(3), row.number(4),
                              row.number(5), row.number(6), row.number(8)});
    usage.quota.used += usage.projects.back().total();
    reserved += row.number(7);
  }
  std::ranges::sort(usage.projects, std::greater(), &protocol::ProjectUsage::total);
  return {std::move(usage), reserved};
}

}  // namespace

AccountId keeper_of(Sql& sql, const ProjectId& project) {
  return AccountId{sql.query("SELECT keeper FROM projects WHERE id = $1", {project.text()}).at(0).number(0)};
}

std::map<ProjectId, AccountId> keepers_of(Sql& sql, const std::vector<ProjectId>& projects) {
  Array ids(Array::Of::text);
  for (const ProjectId& project : projects) ids.add(project.text());
  std::map<ProjectId, AccountId> keepers;
  for (const Row& row : sql.query("SELECT id, keeper FROM projects WHERE id = ANY($1::text[])", {ids.parameter()}))
    keepers.emplace(ProjectId(row.text(0)), AccountId{row.number(1)});
  return keepers;
}

protocol::Usage usage_of(Sql& sql, AccountId account) { return measure(sql, account).usage; }

protocol::Quota lock_quota(Sql& sql, AccountId account) {
  sql.query("SELECT FROM accounts WHERE id = $1 FOR NO KEY UPDATE", {to_underlying(account)});
  Measurement measured = measure(sql, account);
  measured.usage.quota.used += measured.reserved;
  return measured.usage.quota;
}

protocol::Usage usage_of(Sql& sql, const ProjectId& project) {
  protocol::Usage usage = usage_of(sql, keeper_of(sql, project));
  std::erase_if(usage.projects, [&](const protocol::ProjectUsage& other) { return other.id != project; });
  return usage;
}

std::expected<void, protocol::Shortfall> reserve_room(Sql& sql, const ProjectId& project, std::int64_t sequence,
                                                      std::int64_t bytes) {
  sql.query("DELETE FROM reservations WHERE project = $1", {project.text()});
  if (bytes == 0) return {};
  Transaction transaction(sql);
  const auto keeper = sql.query("SELECT keeper FROM projects WHERE id = $1", {project.text()});
  // A project that was dropped meanwhile counts against nobody.
  if (keeper.empty()) return {};
  TROUPE_TRY(lock_quota(sql, AccountId{keeper.front().number(0)}).check(bytes));
  sql.query("INSERT INTO reservations VALUES ($1, $2, $3, now() + interval '5 minutes')",
            {project.text(), sequence, bytes});
  transaction.commit();
  return {};
}

}  // namespace troupe::server::store
