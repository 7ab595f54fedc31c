#include "server/store/attempts.hpp"

namespace troupe::server::store {

void lock_attempts(Sql& sql, std::string_view address) {
  sql.query("SELECT pg_advisory_xact_lock(hashtext('attempts'), hashtext($1))", {address});
}

std::int64_t seconds_blocked(Sql& sql, const Counter& counter) {
  const auto rows = sql.query(R"(
      SELECT greatest(0, ceil(extract(epoch FROM max(ends_at) - clock_timestamp())))::bigint FROM attempts
      WHERE address = $1 AND name_sha256 IN ($2, '') AND blocked)",
                              {counter.address, counter.name_sha256});
  return rows.at(0).number(0);
}

bool add_failure(Sql& sql, const Counter& counter, std::string_view shown_name, std::int64_t limit,
                 std::chrono::milliseconds span) {
  sql.query(R"(DELETE FROM attempts WHERE id IN (
                 SELECT id FROM attempts WHERE ends_at <= clock_timestamp() FOR UPDATE SKIP LOCKED))");
  const std::int64_t milliseconds = span.count();
  const Row row = sql.query(R"(
      INSERT INTO attempts (address, name_sha256, shown_name, failures, ends_at)
      VALUES ($1, $2, $3, 1, now() + $4::bigint * interval '1 millisecond')
      ON CONFLICT (address, name_sha256) DO UPDATE SET failures = attempts.failures + 1 RETURNING id, failures)",
                            {counter.address, counter.name_sha256, shown_name, milliseconds})
                      .at(0);
  if (row.number(1) < limit) return false;
  sql.query("UPDATE attempts SET blocked = true, ends_at = now() + $2::bigint * interval '1 millisecond' WHERE id = $1",
            {row.number(0), milliseconds});
  return true;
}

void forget_failures(Sql& sql, const Counter& counter) {
  sql.query("DELETE FROM attempts WHERE address = $1 AND name_sha256 = $2", {counter.address, counter.name_sha256});
}

void forget_name(Sql& sql, std::string_view name_sha256, bool addresses_too) {
  sql.query(R"(
      DELETE FROM attempts WHERE name_sha256 = $1
        OR $2 AND name_sha256 = '' AND address IN (SELECT address FROM attempts WHERE name_sha256 = $1))",
            {name_sha256, addresses_too});
}

std::vector<protocol::Block> blocks(Sql& sql) {
  std::vector<protocol::Block> found;
  for (const Row& row : sql.query(R"(SELECT id, address, shown_name, failures, utc_text(ends_at) FROM attempts
                                     WHERE blocked AND ends_at > now() ORDER BY ends_at DESC, id)")) {
    found.push_back({row.number(0), row.text(1), row.text(2), row.number(3), row.text(4)});
  }
  return found;
}

std::optional<protocol::Block> lift_block(Sql& sql, std::int64_t id) {
  const auto rows = sql.query(
      "DELETE FROM attempts WHERE id = $1 AND blocked AND ends_at > now() RETURNING address, shown_name", {id});
  if (rows.empty()) return std::nullopt;
  protocol::Block block{id, rows.front().text(0), rows.front().text(1)};
  if (block.name.empty()) sql.query("DELETE FROM attempts WHERE address = $1", {block.address});
  return block;
}

}  // namespace troupe::server::store
