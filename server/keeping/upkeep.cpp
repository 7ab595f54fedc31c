#include "server/keeping/upkeep.hpp"

#include "server/agents/mirror.hpp"
#include "server/base/log.hpp"
#include "server/cluster/leases.hpp"
#include "server/keeping/space.hpp"
#include "server/store/files.hpp"
#include "server/store/projects.hpp"
#include "server/store/upkeep.hpp"
#include "server/store/usage.hpp"

namespace troupe::server {
namespace {

/// The server's own snapshots stop short of the warning, so that they never cause it.
constexpr double automatic_share = 0.8;

Result<> tidy(const Keeping& keeping, Sql& sql, const ProjectId& project) {
  store::mark_tidied(sql, project);
  const auto marked = marked_in(keeping, sql, project);
  TROUPE_TRY(marked);
  std::vector<RecordId> expired = store::note_deletions(sql, project, *marked, keeping.settings.trash_days);
  TROUPE_TRY(purge(keeping, project, store::keeper_of(sql, project), std::move(expired),
                   fmt::format("Purge what was deleted over {} days ago", keeping.settings.trash_days)));
  TROUPE_TRY(fold_strokes(keeping, sql, project, store::keeper_of(sql, project)));

  const Result<Version> version = read_version(keeping, sql, project);
  TROUPE_TRY(version);
  if (version->sequence > 0 && !store::snapshot_at(sql, project, version->sequence)) {
    const auto added =
        store::add_snapshot(sql, project, {.name = "Automatic", .automatic = true}, {}, *version, automatic_share);
    if (!added) log::warning("Project {} gets no automatic snapshot, since its keeper is short of room.", project);
  }

  const auto named = named_files(keeping, sql, project);
  TROUPE_TRY(named);
  store::remove_files(sql, project, store::note_named_files(sql, project, *named));
  return {};
}

}  // namespace

void keep_up(const Settings& settings, Database& database, Leases& leases, Rooms& rooms,
             const std::atomic<bool>& stopping) {
  const Database::Loan sql = database.borrow();
  const std::string start = store::database_time(*sql);
  store::forget_history(*sql, settings.history_days);
  store::drop_trashed_projects(*sql, settings.trash_days);
  for (const ProjectId& project : store::untidy_projects(*sql, settings.trash_days)) {
    if (stopping) return;
    const Leases::Owner owner = leases.find_owner(*sql, project);
    if (!owner.lease || store::was_tidied_since(*sql, project, start)) continue;
    // Its own copy, freed before the next project's is loaded.
    Mirrors mirrors(settings);
    Result<> tidied;
    try {
      tidied = tidy({settings, database, rooms, mirrors}, *sql, project);
    } catch (const DatabaseError& error) {
      if (error.away) throw;
      tidied = fail("{}", error.what());
    }
    if (!tidied) log::warning("Project {} was not tidied: {}", project, tidied.error().message);
  }
  store::thin_snapshots(*sql);
}

}  // namespace troupe::server
