#include "server/store/releases.hpp"

#include <fmt/ranges.h>

#include <utility>

namespace troupe::server::store {
namespace {

/// So that the files which a release alone has named are looked for.
void mark_untidy(Sql& sql, const ProjectId& project) {
  sql.query("UPDATE upkeep SET tidied_at = NULL WHERE project = $1", {project.text()});
}

}  // namespace

std::vector<protocol::Release> releases_of(Sql& sql, const ProjectId& project) {
  std::vector<protocol::Release> releases;
  for (const Row& row : sql.query(R"(
      SELECT r.id, r.name, code, version, coalesce(a.name, ''), utc_text(r.created_at), utc_text(r.updated_at),
             octet_length(records_v1)
               + (SELECT coalesce(sum(bytes), 0) FROM files f WHERE f.project = r.project AND sha256 = ANY(r.files))
      FROM releases r LEFT JOIN accounts a ON a.id = author WHERE r.project = $1 ORDER BY r.created_at, r.id)",
                                  {project.text()})) {
    releases.push_back({protocol::ReleaseId(row.text(0)), row.text(1), row.text(2), row.number(3), row.text(4),
                        row.text(5), row.text(6), row.number(7)});
  }
  return releases;
}

void add_release(Sql& sql, const ProjectId& project, const protocol::ReleaseId& id, std::string_view code) {
  sql.query(
      "INSERT INTO releases (id, project, code, name, version, files, records_v1) VALUES ($1, $2, $3, '', 0, '{}', '')",
      {id.text(), project.text(), code});
}

bool empty_release(Sql& sql, const ProjectId& project, const protocol::ReleaseId& id) {
  mark_untidy(sql, project);
  return !sql.query("UPDATE releases SET records_v1 = '' WHERE project = $1 AND id = $2 RETURNING id",
                    {project.text(), id.text()})
              .empty();
}

void fill_release(Sql& sql, const protocol::ReleaseId& id, std::string_view name, const Version& content,
                  AccountId author) {
  sql.expect_to_write(content.records.size());
  sql.query(
      R"(
      UPDATE releases SET name = $2, version = version + 1, author = $3, updated_at = now(),
                          files = string_to_array($4, ','), records_v1 = $5 WHERE id = $1)",
      {id.text(), name, std::to_underlying(author), fmt::to_string(fmt::join(content.files, ",")), content.records});
}

std::optional<std::string> drop_release(Sql& sql, const ProjectId& project, const protocol::ReleaseId& id) {
  mark_untidy(sql, project);
  const auto rows =
      sql.query("DELETE FROM releases WHERE project = $1 AND id = $2 RETURNING name", {project.text(), id.text()});
  return rows.empty() ? std::nullopt : std::optional(rows.front().text(0));
}

bool is_released(Sql& sql, std::string_view code) {
  return !sql.query(R"(
      SELECT 1 FROM releases r JOIN projects p ON p.id = r.project WHERE code = $1 AND trashed_at IS NULL)",
                    {code})
              .empty();
}

std::optional<std::string> released_game(Sql& sql, std::string_view code) {
  // One statement, so that the records and the files are those of one version.
  const auto rows = sql.query(R"(
      SELECT p.id, r.name, records_v1,
             (SELECT coalesce(json_object_agg(sha256, bytes), '{}') FROM files f
              WHERE f.project = r.project AND sha256 = ANY(r.files))
      FROM releases r JOIN projects p ON p.id = r.project WHERE code = $1 AND trashed_at IS NULL)",
                              {code});
  if (rows.empty()) return std::nullopt;
  const Row& row = rows.front();
  protocol::GameOutline outline{protocol::game_id(ProjectId(row.text(0))), row.text(1)};
  const Json files = parse_json(row.text(3)).value();
  for (const auto& [hash, bytes] : files.as_object()) outline.files.emplace(hash, bytes.to_number<std::int64_t>());
  return protocol::game_text(outline, row.text(2));
}

std::optional<ProjectId> release_naming(Sql& sql, std::string_view code, std::string_view sha256) {
  const auto rows = sql.query(R"(
      SELECT p.id FROM releases r JOIN projects p ON p.id = r.project WHERE code = $1 AND trashed_at IS NULL
        AND $2 = ANY(r.files))",
                              {code, sha256});
  return rows.empty() ? std::nullopt : std::optional(ProjectId(rows.front().text(0)));
}

}  // namespace troupe::server::store
