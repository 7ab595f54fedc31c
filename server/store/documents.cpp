#include "server/store/documents.hpp"

#include <utility>

#include "core/base/json.hpp"
#include "protocol/lib0.hpp"
#include "server/store/array.hpp"

namespace troupe::server::store {
namespace {

/// The lock makes a takeover wait for this commit, and this statement for a takeover, whose new epoch it then sees.
/// It is one statement, since a transaction that a frozen server left open would hold the takeover up.
/// `IS TRUE` keeps the planner from a join, or an index, that would read all of the server's leases for each project.
constexpr std::string_view select_held = R"(
    SELECT project, sequence, author, yjs_v1, earlier_v1
    FROM unnest($2::text[], $3::bigint[], $4::bigint[], $5::bigint[], $6::bytea[], $7::bytea[])
           AS asked (project, epoch, sequence, author, yjs_v1, earlier_v1),
         LATERAL (SELECT FROM leases WHERE project = asked.project AND epoch = asked.epoch AND (server = $1) IS TRUE
                  FOR SHARE) AS lease)";

/// The same for one project, which is most commits of one busy team.
constexpr const char* log_one = R"(
    INSERT INTO updates SELECT project, $4, $5, $6, $7 FROM leases
    WHERE project = $2 AND epoch = $3 AND (server = $1) IS TRUE FOR SHARE)";

constexpr std::string_view list_changes = R"(
    listings AS MATERIALIZED (
      SELECT * FROM ROWS FROM (
        json_to_recordset($8::json)
          AS (project text COLLATE "C", sequence bigint, author bigint, label text, sha256 text, records text, record_count int,
              agent text, proposal text COLLATE "C", reverts bigint[], undoable boolean, request_key text, request_sha256 text,
              answer text),
        unnest($9::text[]))
      WHERE (project IN (SELECT project FROM held)) IS TRUE
    ), listed AS (
      INSERT INTO changes (project, sequence, author, label, change_v1, update_sha256, records, record_count, agent,
                           proposal, reverts, undoable, request_key, request_sha256, answer)
      SELECT project, sequence, author, label, nullif(unnest, ''), decode(sha256, 'hex'), records, record_count, agent,
             proposal, reverts, undoable, request_key, request_sha256, answer
      FROM listings ON CONFLICT DO NOTHING
    ), accepted AS (
      UPDATE proposals SET state = 'accepted', decided_at = now(), decided_by = author, answer = listings.answer
      FROM listings WHERE id = listings.proposal AND listings.proposal IS NOT NULL
    ), touched AS (
      UPDATE projects SET updated_at = now()
      WHERE id = ANY(ARRAY(SELECT project FROM listings)) AND updated_at < date_trunc('second', now())
    ))";

constexpr std::string_view select_refused =
    "SELECT project FROM unnest($2::text[]) AS project WHERE project NOT IN (SELECT project FROM held)";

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
      DELETE FROM updates WHERE project = $1 AND sequence <= $2 AND EXISTS (TABLE replaced))",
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

JsonObject listing_row(const ProjectId& project, const LogEntry& entry) {
  JsonObject row{{"project", project.text()},
                 {"sequence", entry.sequence},
                 {"author", std::to_underlying(entry.author)},
                 {"label", entry.label}};
  if (!entry.change.empty()) row["sha256"] = sha256(entry.update);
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
  if (listing.request.key.empty()) return row;
  row["request_key"] = listing.request.key;
  row["request_sha256"] = listing.request.sha256;
  return row;
}

/// The column `earlier_v1` of the write's row.
Bytes earlier_of(const LogWrite& write) {
  protocol::Writer writer;
  for (const LogEntry& entry : write.entries | std::views::take(write.entries.size() - 1))
    writer.number(std::to_underlying(entry.author)).block(entry.update);
  return writer.take();
}

/// Damaged bytes give an empty update, which no checker passes.
void add_earlier(std::vector<Bytes>& log, ByteView earlier) {
  for (protocol::Reader reader(earlier); reader.good() && !reader.rest().empty();) {
    reader.number();
    log.emplace_back(reader.block());
  }
}

/// The parameters of `select_held`.
struct Columns {
  explicit Columns(std::span<const LogWrite* const> writes) {
    for (const LogWrite* write : writes) {
      const LogEntry& last = write->entries.back();
      projects.add(write->project.text());
      epochs.add(write->epoch);
      sequences.add(last.sequence);
      authors.add(std::to_underlying(last.author));
      updates.add(last.update);
      earlier.add(earlier_of(*write));
    }
  }

  Array projects{Array::Of::text};
  Array epochs{Array::Of::bigint};
  Array sequences{Array::Of::bigint};
  Array authors{Array::Of::bigint};
  Array updates{Array::Of::bytea};
  Array earlier{Array::Of::bytea};
};

/// Gives the number of writes that it stored.
std::size_t append_unlisted(Sql& sql, std::int64_t server, std::span<const LogWrite* const> writes) {
  if (writes.size() == 1) {
    const LogWrite& only = *writes.front();
    const LogEntry& last = only.entries.back();
    return sql.write(log_one, {server, only.project.text(), only.epoch, last.sequence, std::to_underlying(last.author),
                               Binary{last.update}, Binary{earlier_of(only)}});
  }
  static const std::string statement = fmt::format("INSERT INTO updates {}", select_held);
  Columns rows(writes);
  return sql.write(statement.c_str(),
                   {server, rows.projects.parameter(), rows.epochs.parameter(), rows.sequences.parameter(),
                    rows.authors.parameter(), rows.updates.parameter(), rows.earlier.parameter()});
}

std::set<ProjectId> append_all(Sql& sql, std::int64_t server, std::span<const LogWrite* const> writes) {
  static const std::string statement = fmt::format(
      "WITH held AS MATERIALIZED ({}), logged AS (INSERT INTO updates TABLE held ON CONFLICT DO NOTHING), {} {}",
      select_held, list_changes, select_refused);
  Columns rows(writes);
  Array changes(Array::Of::text);
  JsonArray listings;
  for (const LogWrite* write : writes) {
    for (const LogEntry& entry : write->entries | std::views::filter(&LogEntry::listed)) {
      listings.push_back(listing_row(write->project, entry));
      changes.add(entry.change);
    }
  }
  std::set<ProjectId> refused;
  for (const Row& row : sql.query(
           statement.c_str(), {server, rows.projects.parameter(), rows.epochs.parameter(), rows.sequences.parameter(),
                               rows.authors.parameter(), rows.updates.parameter(), rows.earlier.parameter(),
                               to_text(Json(std::move(listings))), changes.parameter()})) {
    refused.insert(ProjectId(row.text(0)));
  }
  return refused;
}

}  // namespace

void prepare_to_append(Sql& sql) {
  sql.script(R"(SET plan_cache_mode = force_generic_plan; SET jit = off;
                SET enable_seqscan = off; SET enable_hashjoin = off; SET enable_mergejoin = off; SET enable_bitmapscan = off)");
}

std::set<ProjectId> append(Sql& sql, ServerId server, std::span<const LogWrite* const> writes, Attempt attempt) {
  const auto lists = [](const LogWrite* write) { return std::ranges::any_of(write->entries, &LogEntry::listed); };
  // Most commits of a stream list nothing and are refused nothing, and a shorter statement costs less.
  const bool simple = attempt == Attempt::first && std::ranges::none_of(writes, lists);
  if (simple && append_unlisted(sql, std::to_underlying(server), writes) == writes.size()) return {};
  return append_all(sql, std::to_underlying(server), writes);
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
  std::vector<Row> rows = sql.query_bytes(R"(
      SELECT sequence::text, yjs_v1, is_state, earlier_v1 FROM (
        SELECT sequence, 0 AS number, yjs_v1, 't' AS is_state, ''::bytea AS earlier_v1 FROM states
        WHERE project = $1 AND sequence > $2
        UNION ALL
        SELECT sequence, number, content, 't', '' FROM states JOIN state_parts USING (project, attempt, sequence)
        WHERE project = $1 AND sequence > $2
        UNION ALL
        SELECT sequence, 0, yjs_v1, 'f', earlier_v1 FROM updates
        WHERE project = $1 AND sequence > greatest($2, (SELECT sequence FROM states WHERE project = $1))) AS stored
      ORDER BY stored.sequence, number)",
                                          {project.text(), after});
  StoredDocument document{.sequence = std::max<std::int64_t>(after, 0)};
  std::size_t state_bytes = 0;
  for (const Row& row : rows) state_bytes += row.flag(2) ? row.columns[1].size() : 0;
  document.state.reserve(state_bytes);
  for (Row& row : rows) {
    add_earlier(document.log, std::exchange(row.columns[3], {}));
    Bytes bytes = std::move(row.columns[1]);
    row.flag(2) ? document.state.append(bytes) : document.log.emplace_back(std::move(bytes));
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
