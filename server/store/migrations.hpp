// Brings a database's tables up to this version, and keeps a second server out of it.
#pragma once

#include "core/base/result.hpp"
#include "server/store/database.hpp"

namespace troupe::server::store {

/// Applies the built-in migrations that the database lacks, all or none. Refuses a database from a newer version.
Result<> migrate(Sql& sql);

/// Takes the lock that only one server holds, for as long as this connection lasts. Waits a little, since the
/// connection of a server that was killed takes a moment to end.
bool lock_server(Sql& sql);
/// Counts this start and returns its number.
std::int64_t count_start(Sql& sql);
std::int64_t latest_start(Sql& sql);

}  // namespace troupe::server::store
