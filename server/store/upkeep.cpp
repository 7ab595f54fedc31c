#include "server/store/upkeep.hpp"

#include <fmt/ranges.h>

#include "core/base/json.hpp"
#include "core/base/text.hpp"

namespace troupe::server::store {
namespace {

std::set<std::string> texts_in(const std::vector<Row>& rows) {
  std::set<std::string> texts;
  for (const Row& row : rows) texts.insert(row.text(0));
  return texts;
}

template <class Id>
std::vector<Id> ids_in(const std::vector<Row>& rows) {
  return std::ranges::to<std::vector>(rows | std::views::transform([](const Row& row) { return Id(row.text(0)); }));
}

}  // namespace

std::vector<ProjectId> untidy_projects(Sql& sql, unsigned trash_days) {
  // A stream of edits moves `updated_at` only once a second.
  return ids_in<ProjectId>(sql.query(R"(
      SELECT id FROM projects LEFT JOIN upkeep ON project = id
      WHERE trashed_at IS NULL AND (tidied_at IS NULL OR updated_at >= tidied_at - interval '2 s'
        OR EXISTS (SELECT FROM deletions WHERE project = id AND seen_at < now() - make_interval(days => $1))
        OR EXISTS (SELECT FROM files WHERE project = id AND (uploaded_at >= tidied_at OR unnamed_since < now() - interval '1 day'))))",
                                     {std::int64_t{trash_days}}));
}

std::string database_time(Sql& sql) { return sql.query("SELECT now()").at(0).text(0); }

bool was_tidied_since(Sql& sql, const ProjectId& project, std::string_view time) {
  return !sql.query("SELECT FROM upkeep WHERE project = $1 AND tidied_at >= $2", {project.text(), time}).empty();
}

void mark_tidied(Sql& sql, const ProjectId& project) {
  sql.query(
      "INSERT INTO upkeep (project, tidied_at) VALUES ($1, now()) ON CONFLICT (project) DO UPDATE SET tidied_at = "
      "now()",
      {project.text()});
}

std::vector<RecordId> note_deletions(Sql& sql, const ProjectId& project, std::span<const RecordId> marked,
                                     unsigned trash_days) {
  JsonArray ids;
  for (const RecordId& id : marked) {
    if (is_storable_text(id.text())) ids.emplace_back(id.text());
  }
  // A record that a change has touched since may have been restored and deleted again, so its time starts afresh.
  return ids_in<RecordId>(sql.query(R"(
      WITH marked AS (SELECT record, sha256(convert_to(record, 'UTF8')) AS hash FROM json_array_elements_text($2::json) record),
      touched AS (
        SELECT record, max(stored_at) AS latest FROM changes, json_array_elements_text(records::json) record
        WHERE project = $1 AND stored_at > (SELECT min(seen_at) FROM deletions WHERE project = $1) GROUP BY record
      ), restored AS (DELETE FROM deletions WHERE project = $1 AND record_sha256 NOT IN (SELECT hash FROM marked)),
      noted AS (
        INSERT INTO deletions (project, record_sha256, record, seen_at)
        SELECT $1, hash, record, coalesce(greatest(seen_at, CASE WHEN seen_at IS NOT NULL THEN latest END), now())
        FROM marked LEFT JOIN touched USING (record)
          LEFT JOIN (SELECT record_sha256, seen_at FROM deletions WHERE project = $1) known ON record_sha256 = hash
        ON CONFLICT (project, record_sha256) DO UPDATE SET seen_at = excluded.seen_at RETURNING record, seen_at
      )
      SELECT record FROM noted WHERE seen_at < now() - make_interval(days => $3))",
                                    {project.text(), to_text(ids), std::int64_t{trash_days}}));
}

std::set<std::string> files_in_history(Sql& sql, const ProjectId& project) {
  return texts_in(sql.query(R"(
      SELECT unnest(files) FROM snapshots WHERE project = $1
      UNION
      SELECT unnest(files) FROM releases WHERE project = $1
      UNION
      SELECT lower(found[1]) FROM (SELECT change_v1 FROM changes WHERE project = $1
                                   UNION ALL SELECT plan_v1 FROM proposals WHERE project = $1 AND state = 'pending') texts,
                                  regexp_matches(change_v1, '\m([0-9a-fA-F]{64})\M', 'g') found)",
                            {project.text()}));
}

std::set<std::string> note_named_files(Sql& sql, const ProjectId& project, const std::set<std::string>& named) {
  sql.query(R"(
      UPDATE files SET unnamed_since = CASE WHEN unnamed_since IS NULL THEN now() END
      WHERE project = $1 AND (unnamed_since IS NULL) <> (sha256 IN (SELECT unnest(string_to_array($2, ',')))))",
            {project.text(), fmt::to_string(fmt::join(named, ","))});
  return texts_in(sql.query("SELECT sha256 FROM files WHERE project = $1 AND unnamed_since < now() - interval '1 day'",
                            {project.text()}));
}

std::set<std::string> fresh_uploads(Sql& sql, const ProjectId& project) {
  return texts_in(sql.query(
      "SELECT sha256 FROM files WHERE project = $1 AND uploaded_at > now() - interval '10 minutes'", {project.text()}));
}

void drop_history(Sql& sql, const ProjectId& project, std::int64_t older_than_days) {
  Transaction transaction(sql);
  // First, so that its lock keeps anyone from adding to the sum while rows go.
  sql.query("UPDATE upkeep SET history_bytes = 0, counted_through = 0, tidied_at = NULL WHERE project = $1",
            {project.text()});
  sql.query("DELETE FROM changes WHERE project = $1 AND stored_at <= now() - make_interval(days => $2)",
            {project.text(), older_than_days});
  transaction.commit();
}

void forget_history(Sql& sql, unsigned older_than_days) {
  const std::int64_t days = older_than_days;
  for (const ProjectId& project : ids_in<ProjectId>(sql.query(
           "SELECT DISTINCT project FROM changes WHERE stored_at < now() - make_interval(days => $1)", {days}))) {
    drop_history(sql, project, days);
  }
  sql.query("DELETE FROM idle_requests WHERE created_at < now() - make_interval(days => $1)", {days});
  sql.query("DELETE FROM proposals WHERE decided_at < now() - make_interval(days => $1)", {days});
}

}  // namespace troupe::server::store
