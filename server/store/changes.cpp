#include "server/store/changes.hpp"

#include <fmt/ranges.h>

namespace troupe::server::store {
namespace {

std::string array_of(std::span<const std::int64_t> numbers) { return fmt::format("{{{}}}", fmt::join(numbers, ",")); }

Json json_in(const Row& row, std::size_t column) { return parse_json(row.text(column)).value_or(Json()); }

std::vector<KeptChange> kept_in(const std::vector<Row>& rows) {
  std::vector<KeptChange> kept;
  kept.reserve(rows.size());
  for (const Row& row : rows) kept.push_back({row.number(0), static_cast<std::size_t>(row.number(1)), row.flag(2)});
  return kept;
}

std::vector<std::int64_t> numbers_of(Sql& sql, const ProjectId& project, const ChangeQuery& query) {
  const char* newest = R"(
      SELECT sequence FROM changes WHERE project = $1 AND sequence > $2 AND sequence < $3
        AND ($4 = '' OR agent = $4) AND agent IS DISTINCT FROM $5 ORDER BY sequence DESC LIMIT $6)";
  const char* oldest = R"(
      SELECT sequence FROM changes WHERE project = $1 AND sequence > $2 AND sequence < $3
        AND ($4 = '' OR agent = $4) AND agent IS DISTINCT FROM $5 ORDER BY sequence LIMIT $6)";
  std::vector<std::int64_t> numbers;
  for (const Row& row : sql.query(
           query.oldest_first ? oldest : newest,
           {project.text(), query.after, query.before, query.agent.text(), query.except_agent.text(), query.limit})) {
    numbers.push_back(row.number(0));
  }
  return numbers;
}

protocol::Activity activity_in(const Row& row) {
  protocol::Activity activity{.number = row.number(0),
                              .time = row.text(1),
                              .author = row.text(2),
                              .agent = protocol::AgentId(row.text(3)),
                              .works_for = row.text(4),
                              .accepted_by = row.text(5),
                              .label = row.text(6).empty() ? "Edit from another program" : row.text(6),
                              .record_count = static_cast<std::size_t>(row.number(8)),
                              .revertible = row.flag(9)};
  if (const Json ids = json_in(row, 7); ids.is_array()) {
    for (const Json& id : ids.get_array()) activity.records.emplace_back(id.as_string());
  }
  return activity;
}

}  // namespace

std::vector<protocol::Activity> activity_of(Sql& sql, const ProjectId& project, const ChangeQuery& query) {
  const std::vector<std::int64_t> numbers = numbers_of(sql, project, query);
  if (numbers.empty()) return {};
  const auto reverted = reverted_after(sql, project, std::ranges::min(numbers) - 1);
  std::vector<protocol::Activity> found;
  for (const Row& row : sql.query(R"(
      SELECT sequence, utc_text(stored_at), coalesce(agents.name, authors.name), agent, makers.name,
             CASE WHEN proposal IS NOT NULL THEN authors.name END, label, records, coalesce(record_count, 0),
             change_v1 IS NOT NULL
      FROM changes LEFT JOIN accounts authors ON authors.id = author LEFT JOIN agents ON agents.id = agent
        LEFT JOIN accounts makers ON makers.id = agents.maker
      WHERE changes.project = $1 AND sequence = ANY($2::bigint[]) ORDER BY sequence DESC)",
                                  {project.text(), array_of(numbers)})) {
    found.push_back(activity_in(row));
    found.back().reverted = reverted.contains(found.back().number);
  }
  if (query.oldest_first) std::ranges::reverse(found);
  return found;
}

std::optional<protocol::Activity> find_activity(Sql& sql, const ProjectId& project, std::int64_t number) {
  const auto found = activity_of(sql, project, {.after = number - 1, .before = number + 1});
  return found.empty() ? std::nullopt : std::optional(found.front());
}

std::map<std::int64_t, std::int64_t> reverted_after(Sql& sql, const ProjectId& project, std::int64_t after) {
  std::map<std::int64_t, std::int64_t> reverted;
  // Newest first, so that a revert that was itself taken back is known before its turn.
  for (const Row& row : sql.query(R"(
      SELECT sequence, target FROM changes, unnest(reverts) AS target
      WHERE project = $1 AND sequence > $2 AND reverts IS NOT NULL AND target > $2 ORDER BY sequence DESC)",
                                  {project.text(), after})) {
    if (!reverted.contains(row.number(0))) reverted.emplace(row.number(1), row.number(0));
  }
  return reverted;
}

std::vector<KeptChange> changes_of_agent(Sql& sql, const protocol::AgentId& agent, Moment since) {
  return kept_in(sql.query(R"(
      SELECT sequence, coalesce(octet_length(change_v1), 0), undoable FROM changes
      WHERE agent = $1 AND stored_at >= to_timestamp($2::bigint) ORDER BY sequence DESC)",
                           {agent.text(), std::int64_t{since.time_since_epoch().count()}}));
}

std::vector<KeptChange> later_changes_of_author(Sql& sql, const ProjectId& project, std::int64_t number,
                                                std::int64_t limit) {
  return kept_in(sql.query(R"(
      SELECT later.sequence, octet_length(later.change_v1), later.undoable
      FROM changes first JOIN changes later ON later.project = first.project AND later.sequence > first.sequence
      WHERE first.project = $1 AND first.sequence = $2 AND later.change_v1 IS NOT NULL
        AND coalesce(later.agent = first.agent, later.agent IS NULL AND first.agent IS NULL AND later.author = first.author)
      ORDER BY later.sequence LIMIT $3)",
                           {project.text(), number, limit}));
}

std::unordered_set<RecordId> touched_by_others(Sql& sql, const ProjectId& project, std::int64_t number) {
  std::unordered_set<RecordId> ids;
  for (const Row& row : sql.query(R"(
      SELECT DISTINCT json_array_elements_text(later.records::json)
      FROM changes first JOIN changes later ON later.project = first.project AND later.sequence > first.sequence
      WHERE first.project = $1 AND first.sequence = $2 AND later.reverts IS NULL
        AND (later.agent IS DISTINCT FROM first.agent OR first.agent IS NULL AND later.author <> first.author))",
                                  {project.text(), number})) {
    ids.emplace(row.text(0));
  }
  return ids;
}

std::map<std::int64_t, std::string> read_changes(Sql& sql, const ProjectId& project,
                                                 std::span<const std::int64_t> numbers, std::size_t largest) {
  std::map<std::int64_t, std::string> changes;
  for (Row& row : sql.query(R"(
      SELECT sequence, change_v1 FROM changes
      WHERE project = $1 AND sequence = ANY($2::bigint[]) AND octet_length(change_v1) <= $3::bigint)",
                            {project.text(), array_of(numbers), static_cast<std::int64_t>(largest)})) {
    changes.emplace(row.number(0), std::move(row.columns.at(1)));
  }
  return changes;
}

void pass_over(Sql& sql, const ProjectId& project, std::span<const std::int64_t> numbers) {
  sql.query("UPDATE changes SET undoable = false WHERE project = $1 AND sequence = ANY($2::bigint[])",
            {project.text(), array_of(numbers)});
}

void add_idle_request(Sql& sql, const protocol::AgentId& agent, const RequestKey& request, const JsonObject& answer) {
  if (request.key.empty()) return;
  sql.query("INSERT INTO idle_requests (agent, request_key, request_sha256, answer) VALUES ($1, $2, $3, $4)",
            {agent.text(), request.key, request.sha256, to_text(answer)});
}

std::optional<EarlierRequest> find_request(Sql& sql, const protocol::AgentId& agent, std::string_view key) {
  const auto rows = sql.query(R"(
      SELECT request_sha256, answer, sequence, NULL FROM changes WHERE agent = $1 AND request_key = $2
      UNION ALL
      SELECT request_sha256, answer, 0, NULL FROM idle_requests WHERE agent = $1 AND request_key = $2
      UNION ALL
      SELECT request_sha256, NULL, 0, id FROM proposals WHERE agent = $1 AND request_key = $2)",
                              {agent.text(), key});
  if (rows.empty()) return std::nullopt;
  const Row& row = rows.front();
  return EarlierRequest{row.text(0), json_in(row, 1), row.number(2), protocol::ProposalId(row.text(3))};
}

}  // namespace troupe::server::store
