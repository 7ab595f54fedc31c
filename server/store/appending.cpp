// The statements that add to the projects' logs.
#include <utility>

#include "core/base/json.hpp"
#include "protocol/lib0.hpp"
#include "server/store/array.hpp"
#include "server/store/documents.hpp"

namespace troupe::server::store {
namespace {

using Writes = std::span<const LogWrite* const>;

/// These two look at no lease. If one was taken, they fail on the key that `fence_log` in the migrations has filled.
constexpr const char* log_one = "INSERT INTO updates VALUES ($1, $2, $3, $4, $5, $6, $7)";
constexpr const char* log_many = R"(
    INSERT INTO updates VALUES (unnest($1::text[]), unnest($2::bigint[]), unnest($3::bigint[]), unnest($4::bytea[]),
                                unnest($5::bytea[]), unnest($6::bigint[]), unnest($7::bigint[])))";

/// The lock makes a takeover wait for this commit, and this statement for a takeover, whose new epoch it then sees.
/// It is one statement, since a transaction that a frozen server left open would hold the takeover up.
/// `IS TRUE` keeps the planner from a join, or an index, that would read all of the server's leases for each project.
constexpr std::string_view log_held = R"(
    held AS MATERIALIZED (
      SELECT asked.*
      FROM unnest($1::text[], $2::bigint[], $3::bigint[], $4::bytea[], $5::bytea[], $6::bigint[], $7::bigint[])
             AS asked (project, sequence, author, first_v1, later_v1, count, epoch),
           LATERAL (SELECT FROM leases WHERE project = asked.project AND epoch = asked.epoch AND (server = $10) IS TRUE
                    FOR SHARE) AS lease
    ), logged AS (
      INSERT INTO updates TABLE held ON CONFLICT DO NOTHING
    ))";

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
    "SELECT project FROM unnest($1::text[]) AS project WHERE project NOT IN (SELECT project FROM held)";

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

/// The column `later_v1` of the write's row.
Bytes later_of(const LogWrite& write) {
  constexpr std::size_t usual_numbers = 4;
  const auto later = write.entries | std::views::drop(1);
  std::size_t bytes = 0;
  for (const LogEntry& entry : later) bytes += usual_numbers + entry.update.size();
  protocol::Writer writer(bytes);
  for (const LogEntry& entry : later) writer.number(std::to_underlying(entry.author)).block(entry.update);
  return writer.take();
}

/// Of the table `updates`, with a row for each write.
struct Columns {
  explicit Columns(Writes writes) {
    for (const LogWrite* write : writes) {
      const LogEntry& first = write->entries.front();
      projects.add(write->project.text());
      sequences.add(first.sequence);
      authors.add(std::to_underlying(first.author));
      updates.add(first.update);
      later.add(later_of(*write));
      counts.add(std::ssize(write->entries));
      epochs.add(write->epoch);
    }
  }

  /// They are the statement's first parameters.
  std::vector<Row> query(Sql& sql, const char* statement, const auto&... others) {
    return sql.query(statement, {projects.parameter(), sequences.parameter(), authors.parameter(), updates.parameter(),
                                 later.parameter(), counts.parameter(), epochs.parameter(), others...});
  }

  Array projects{Array::Of::text};
  Array sequences{Array::Of::bigint};
  Array authors{Array::Of::bigint};
  Array updates{Array::Of::bytea};
  Array later{Array::Of::bytea};
  Array counts{Array::Of::bigint};
  Array epochs{Array::Of::bigint};
};

/// A newer connection may lead to a database that has lost the write before, and so was fenced further back.
bool is_plain(const Sql& sql, const LogWrite& write) {
  return write.follows > sql.opened() && std::ranges::none_of(write.entries, &LogEntry::listed);
}

/// False if the database refused, and stored none of them.
bool append_plain(Sql& sql, Writes writes) {
  try {
    if (writes.size() > 1) {
      Columns(writes).query(sql, log_many);
      return true;
    }
    const LogWrite& only = *writes.front();
    const LogEntry& first = only.entries.front();
    sql.query(log_one, {only.project.text(), first.sequence, std::to_underlying(first.author), Binary{first.update},
                        Binary{later_of(only)}, std::ssize(only.entries), only.epoch});
    return true;
  } catch (const DatabaseError& error) {
    if (error.away) throw;
    return false;
  }
}

std::set<ProjectId> append_checked(Sql& sql, ServerId server, Writes writes) {
  static const std::string statement = fmt::format("WITH {}, {} {}", log_held, list_changes, select_refused);
  Array changes(Array::Of::text);
  JsonArray listings;
  for (const LogWrite* write : writes) {
    for (const LogEntry& entry : write->entries | std::views::filter(&LogEntry::listed)) {
      listings.push_back(listing_row(write->project, entry));
      changes.add(entry.change);
    }
  }
  const std::vector<Row> rows = Columns(writes).query(sql, statement.c_str(), to_text(Json(std::move(listings))),
                                                      changes.parameter(), std::int64_t{std::to_underlying(server)});
  std::set<ProjectId> refused;
  for (const Row& found : rows) refused.insert(ProjectId(found.text(0)));
  return refused;
}

}  // namespace

void prepare_to_append(Sql& sql) {
  sql.script(R"(SET plan_cache_mode = force_generic_plan; SET jit = off;
                SET enable_seqscan = off; SET enable_hashjoin = off; SET enable_mergejoin = off; SET enable_bitmapscan = off)");
}

std::set<ProjectId> append(Sql& sql, ServerId server, Writes writes, Attempt attempt) {
  // Most commits of a stream are plain, and a shorter statement costs less.
  const bool plain = std::ranges::all_of(writes, [&](const LogWrite* write) { return is_plain(sql, *write); });
  if (attempt == Attempt::first && plain && append_plain(sql, writes)) return {};
  return append_checked(sql, server, writes);
}

}  // namespace troupe::server::store
