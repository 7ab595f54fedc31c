#include "server/store/demos.hpp"

#include <fmt/ranges.h>

#include <utility>

namespace troupe::server::store {
namespace {

constexpr std::string_view snapshot_name = "Demo";

}  // namespace

void add_demo(Sql& sql, const ProjectId& project, std::string_view link, const Version& content, AccountId author) {
  const std::string snapshot = random_text(12);
  sql.query(R"(
      INSERT INTO snapshots (id, project, name, automatic, author, sequence, record_count, files, records_v1)
      VALUES ($1, $2, $3, false, $4, $5, $6, string_to_array($7, ','), $8))",
            {snapshot, project.text(), snapshot_name, std::to_underlying(author), content.sequence,
             content.record_count, fmt::to_string(fmt::join(content.files, ",")), content.records});
  sql.query("INSERT INTO demos (project, link, snapshot) VALUES ($1, $2, $3)", {project.text(), link, snapshot});
}

std::optional<std::string> drop_demo(Sql& sql, const ProjectId& project) {
  // Makes two who offer or withdraw at once take turns.
  sql.query("SELECT FROM upkeep WHERE project = $1 FOR UPDATE", {project.text()});
  const auto rows = sql.query("DELETE FROM demos WHERE project = $1 RETURNING link, snapshot", {project.text()});
  if (rows.empty()) return std::nullopt;
  sql.query("DELETE FROM snapshots WHERE id = $1 AND name = $2", {rows.front().text(1), snapshot_name});
  return rows.front().text(0);
}

std::vector<Demo> all_demos(Sql& sql) {
  std::vector<Demo> demos;
  for (const Row& row : sql.query(R"(
      SELECT link, p.name, utc_text(s.created_at)
      FROM demos d JOIN projects p ON p.id = d.project JOIN snapshots s ON s.id = d.snapshot
      WHERE trashed_at IS NULL ORDER BY lower(p.name), link)")) {
    demos.push_back({row.text(0), row.text(1), row.text(2)});
  }
  return demos;
}

std::optional<std::string> demo_records(Sql& sql, std::string_view link) {
  auto rows = sql.query(R"(
      SELECT records_v1 FROM demos d JOIN projects p ON p.id = d.project JOIN snapshots s ON s.id = d.snapshot
      WHERE link = $1 AND trashed_at IS NULL)",
                        {link});
  return rows.empty() ? std::nullopt : std::optional(std::move(rows.front().columns.front()));
}

std::optional<ProjectId> demo_naming(Sql& sql, std::string_view link, std::string_view sha256) {
  const auto rows = sql.query(R"(
      SELECT p.id FROM demos d JOIN projects p ON p.id = d.project JOIN snapshots s ON s.id = d.snapshot
      WHERE link = $1 AND trashed_at IS NULL AND $2 = ANY(s.files))",
                              {link, sha256});
  return rows.empty() ? std::nullopt : std::optional(ProjectId(rows.front().text(0)));
}

}  // namespace troupe::server::store
