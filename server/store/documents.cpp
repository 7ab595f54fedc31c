#include "server/store/documents.hpp"

#include <utility>

#include "core/base/json.hpp"

namespace troupe::server::store {
namespace {

void add_listing(JsonObject& row, const LogEntry& entry) {
  row["label"] = entry.label;
  if (entry.touched.count > 0) {
    JsonArray ids;
    for (const RecordId& id : entry.touched.first) ids.emplace_back(id.text());
    row["records"] = to_text(ids);
    row["record_count"] = entry.touched.count;
  }
  const Listing& listing = entry.listing;
  if (listing.agent) row["agent"] = listing.agent.text();
  if (listing.proposal) row["proposal"] = listing.proposal.text();
  if (!listing.reverts.empty()) row["reverts"] = JsonArray(listing.reverts.begin(), listing.reverts.end());
  if (listing.undoable) row["undoable"] = true;
  if (!listing.answer.empty()) row["answer"] = listing.answer;
  if (listing.request.key.empty()) return;
  row["request_key"] = listing.request.key;
  row["request_sha256"] = listing.request.sha256;
}

}  // namespace

void append(Sql& sql, std::span<const LogWrite* const> writes) {
  // All bytes travel as one binary parameter that the rows point into, so nothing large is escaped.
  Bytes blob;
  JsonArray rows;
  for (const LogWrite* write : writes) {
    for (const LogEntry& entry : write->entries) {
      JsonObject row{{"project", write->project.text()},
                     {"sequence", entry.sequence},
                     {"author", std::to_underlying(entry.author)},
                     {"start", blob.size() + 1},
                     {"size", entry.update.size()}};
      if (entry.listed) add_listing(row, entry);
      if (!entry.change.empty()) row["change_size"] = entry.change.size();
      rows.push_back(std::move(row));
      blob.append(entry.update).append(entry.change);
    }
  }
  const std::string row_text = to_text(Json(std::move(rows)));
  sql.query(R"(
      WITH entries AS MATERIALIZED (
        SELECT *, substring($2::bytea FROM start FOR size) AS bytes
        FROM json_to_recordset($1::json)
          AS (project text COLLATE "C", sequence bigint, author bigint, start int, size int, label text, change_size int,
              records text, record_count int, agent text, proposal text COLLATE "C", reverts bigint[], undoable boolean,
              request_key text, request_sha256 text, answer text)
      ), logged AS (
        INSERT INTO updates (project, sequence, author, yjs_v1)
        SELECT project, sequence, author, bytes FROM entries ON CONFLICT DO NOTHING
      ), listed AS (
        INSERT INTO changes (project, sequence, author, label, change_v1, update_sha256, records, record_count, agent,
                             proposal, reverts, undoable, request_key, request_sha256, answer)
        SELECT project, sequence, author, label,
               convert_from(substring($2::bytea FROM start + size FOR change_size), 'UTF8'),
               CASE WHEN change_size IS NOT NULL THEN sha256(bytes) END,
               records, record_count, agent, proposal, reverts, undoable, request_key, request_sha256, answer
        FROM entries WHERE label IS NOT NULL ON CONFLICT DO NOTHING
      ), accepted AS (
        UPDATE proposals SET state = 'accepted', decided_at = now(), decided_by = author, answer = entries.answer
        FROM entries WHERE id = entries.proposal AND entries.proposal IS NOT NULL
      )
      UPDATE projects SET updated_at = now()
      WHERE id = ANY(ARRAY(SELECT project FROM entries)) AND updated_at < date_trunc('second', now()))",
            {row_text, Binary{blob}});
}

bool holds_update(Sql& sql, const ProjectId& project, std::int64_t sequence) {
  const auto rows = sql.query(R"(
      SELECT 1 FROM updates WHERE project = $1 AND sequence = $2
      UNION ALL
      SELECT 1 FROM states WHERE project = $1 AND sequence >= $2
      UNION ALL
      SELECT 1 FROM dropped_projects WHERE id = $1)",
                              {project.text(), sequence});
  return !rows.empty();
}

StoredDocument read_document(Sql& sql, const ProjectId& project, std::int64_t after) {
  // One statement, so that a compaction cannot come between the state and the log.
  const auto rows = sql.query(R"(
      SELECT sequence, yjs_v1, true FROM states WHERE project = $1 AND sequence > $2
      UNION ALL
      SELECT sequence, yjs_v1, false FROM updates
      WHERE project = $1 AND sequence > greatest($2, (SELECT sequence FROM states WHERE project = $1))
      ORDER BY sequence)",
                              {project.text(), after});
  StoredDocument document{.sequence = std::max<std::int64_t>(after, 0)};
  for (const Row& row : rows) {
    (row.flag(2) ? document.state : document.log.emplace_back()) = row.bytes(1);
    document.sequence = row.number(0);
  }
  return document;
}

void replace_state(Sql& sql, const ProjectId& project, std::int64_t sequence, ByteView state) {
  sql.query(R"(
      WITH replaced AS (UPDATE states SET sequence = $2, yjs_v1 = $3 WHERE project = $1 AND sequence < $2)
      DELETE FROM updates WHERE project = $1 AND sequence <= $2)",
            {project.text(), sequence, Binary{state}});
}

}  // namespace troupe::server::store
