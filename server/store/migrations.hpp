// Brings a database's tables up to this version, and holds the locks that concern all of it.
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

/// Keeps every server out for as long as this connection lasts; false if one runs. Waits a little, since the
/// connection of a server that was killed takes a moment to end.
bool lock_out_servers(Sql& sql);
/// Counts this connection as a running server's, in place of having locked them out. False while another has.
bool count_as_server(Sql& sql);
/// Waits until no other transaction changes anyone's rights, and keeps them from it until this one ends.
void lock_rights(Sql& sql);
/// Changes whenever a backup is restored.
std::int64_t generation(Sql& sql);

}  // namespace troupe::server::store
