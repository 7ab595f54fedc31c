#include "server/store/documents.hpp"

#include <utility>

#include "protocol/lib0.hpp"

namespace troupe::server::store {
namespace {

/// Adds all of `state` but its first part, calling `after_each`, and returns how many parts that made.
std::int64_t add_later_parts(Sql& sql, const ProjectId& project, std::int64_t sequence, ByteView state,
                             std::string_view attempt, const auto& after_each) {
  std::int64_t parts = 0;
  for (std::size_t first = part_bytes; first < state.size(); first += part_bytes) {
    sql.query(
        "INSERT INTO state_parts (project, attempt, number, sequence, content) VALUES ($1, $2, $3::bigint, $4, $5)",
        {project.text(), attempt, ++parts, sequence, Binary{state.substr(first, part_bytes)}});
    after_each();
  }
  return parts;
}

/// It takes effect, and cuts the log, only if it is newer than the stored one and all of its parts are there.
void write_state(Sql& sql, const ProjectId& project, std::int64_t sequence, ByteView state, std::string_view attempt) {
  const std::int64_t parts = add_later_parts(sql, project, sequence, state, attempt, [] {});
  sql.query(R"(
      WITH replaced AS (
        UPDATE states SET sequence = $2, yjs_v1 = $3, attempt = $4 WHERE project = $1 AND sequence < $2
          AND (SELECT count(*) FROM state_parts WHERE project = $1 AND attempt = $4) = $5
        RETURNING 1
      )
      DELETE FROM updates WHERE project = $1 AND sequence <= $2 AND count > 0 AND EXISTS (TABLE replaced))",
            {project.text(), sequence, Binary{state.substr(0, part_bytes)}, attempt, parts});
}

/// Only for an attempt of this connection: another's may be about to take effect.
void drop_if_unused(Sql& sql, const ProjectId& project, std::string_view attempt) {
  sql.query(R"(
      DELETE FROM state_parts WHERE project = $1 AND attempt = $2
        AND NOT EXISTS (SELECT FROM states WHERE project = $1 AND attempt = $2))",
            {project.text(), attempt});
}

/// Only a later sequence replaces a state, so no other attempt up to its own can be needed again.
bool drop_old_part(Sql& sql, const ProjectId& project) {
  const auto dropped = sql.query(R"(
      DELETE FROM state_parts WHERE (project, attempt, number) = (
        SELECT project, part.attempt, number FROM state_parts AS part JOIN states USING (project)
        WHERE project = $1 AND part.sequence <= states.sequence AND part.attempt <> states.attempt LIMIT 1)
      RETURNING 1)",
                                 {project.text()});
  return !dropped.empty();
}

/// From the column `later_v1`. Damaged bytes give an empty update, which no checker passes.
void add_later_updates(std::vector<Bytes>& log, ByteView later) {
  for (protocol::Reader reader(later); reader.good() && !reader.rest().empty();) {
    reader.number();
    log.emplace_back(reader.block());
  }
}

}  // namespace

bool holds_update(Sql& sql, const ProjectId& project, std::int64_t sequence) {
  const auto rows = sql.query(R"(
      SELECT 1 FROM updates WHERE project = $1 AND sequence = $2 AND count > 0
      UNION ALL
      SELECT 1 FROM states WHERE project = $1 AND sequence >= $2
      UNION ALL
      SELECT 1 FROM dropped_projects WHERE id = $1)",
                              {project.text(), sequence});
  return !rows.empty();
}

StoredDocument read_document(Sql& sql, const ProjectId& project, std::int64_t after) {
  // One statement, so that a compaction cannot come between the state and the log.
  std::vector<Row> rows = sql.query_bytes(R"(
      SELECT sequence::text, yjs_v1, is_state, later_v1 FROM (
        SELECT sequence, 0 AS number, yjs_v1, 't' AS is_state, ''::bytea AS later_v1 FROM states
        WHERE project = $1 AND sequence > $2
        UNION ALL
        SELECT sequence, number, content, 't', '' FROM states JOIN state_parts USING (project, attempt, sequence)
        WHERE project = $1 AND sequence > $2
        UNION ALL
        SELECT sequence + count - 1, 0, first_v1, 'f', later_v1 FROM updates
        WHERE project = $1 AND sequence > greatest($2, (SELECT sequence FROM states WHERE project = $1))
          AND count > 0) AS stored
      ORDER BY stored.sequence, number)",
                                          {project.text(), after});
  StoredDocument document{.sequence = std::max<std::int64_t>(after, 0)};
  std::size_t state_bytes = 0;
  for (const Row& row : rows) state_bytes += row.flag(2) ? row.columns[1].size() : 0;
  document.state.reserve(state_bytes);
  for (Row& row : rows) {
    Bytes bytes = std::move(row.columns[1]);
    row.flag(2) ? document.state.append(bytes) : document.log.emplace_back(std::move(bytes));
    add_later_updates(document.log, std::exchange(row.columns[3], {}));
    document.sequence = row.number(0);
  }
  return document;
}

void add_state(Sql& sql, const ProjectId& project, ByteView state) {
  const std::string attempt = random_text(12);
  sql.expect_to_write(state.size());
  add_later_parts(sql, project, 0, state, attempt, [&] { sql.flush(); });
  sql.query("INSERT INTO states (project, sequence, yjs_v1, attempt) VALUES ($1, 0, $2, $3)",
            {project.text(), Binary{state.substr(0, part_bytes)}, attempt});
}

bool replace_state(Sql& sql, const ProjectId& project, std::int64_t sequence, ByteView state) {
  const std::string attempt = random_text(12);
  try {
    write_state(sql, project, sequence, state, attempt);
  } catch (const DatabaseError&) {
    // The disk may be full, and edits need the room more.
    if (sql.alive()) drop_if_unused(sql, project, attempt);
    throw;
  }
  drop_if_unused(sql, project, attempt);
  while (drop_old_part(sql, project)) {
  }
  return !sql.query("SELECT 1 FROM states WHERE project = $1 AND sequence >= $2", {project.text(), sequence}).empty();
}

}  // namespace troupe::server::store
