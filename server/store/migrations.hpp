// Brings a database's tables up to this version, and keeps a second server out of it.
#pragma once

#include "core/base/result.hpp"
#include "server/store/database.hpp"

namespace troupe::server::store {

/// Applies the built-in migrations that the database lacks, all or none. Refuses a database from a newer version.
Result<> migrate(Sql& sql);
/// The same as far as `version`, in the caller's transaction.
Result<> migrate_to(Sql& sql, std::int64_t version);

/// The version that `migrate` reaches.
std::int64_t latest_version();
/// Zero for a database with none of Troupe's tables. Refuses one from a newer version.
Result<std::int64_t> stored_version(Sql& sql);
/// Waits until no other connection migrates, and keeps them from it for as long as this one lasts.
void hold_migrations(Sql& sql);
/// The names of all that the migrations create of one kind, such as "TABLE". A database may hold other things too.
std::vector<std::string> created_names(std::string_view kind);

/// Takes the lock that only one server holds, for as long as this connection lasts. Waits a little, since the
/// connection of a server that was killed takes a moment to end.
bool lock_server(Sql& sql);
/// Counts this start and returns its number.
std::int64_t count_start(Sql& sql);
std::int64_t latest_start(Sql& sql);

}  // namespace troupe::server::store
