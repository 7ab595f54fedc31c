// The table of wrong passwords, counted by address and by name.
#pragma once

#include <chrono>

#include "protocol/accounts.hpp"
#include "server/store/database.hpp"

namespace troupe::server {

/// What wrong passwords are counted against.
struct Counter {
  std::string address;
  /// Empty for the whole address.
  std::string name_sha256;
};

namespace store {

/// Makes others who ask for the same address wait until the transaction ends.
void lock_attempts(Sql& sql, std::string_view address);
/// For how many more seconds this counter, or that of its whole address, is blocked; zero if neither is.
std::int64_t seconds_blocked(Sql& sql, const Counter& counter);
/// Counts one. If that makes `limit` within `span`, it blocks the counter for `span` from now, and returns true.
bool add_failure(Sql& sql, const Counter& counter, std::string_view shown_name, std::int64_t limit,
                 std::chrono::milliseconds span);
void forget_failures(Sql& sql, const Counter& counter);
/// Forgets those for this name at every address. With `addresses_too`, also those of the addresses that tried it.
void forget_name(Sql& sql, std::string_view name_sha256, bool addresses_too);

/// Those in force, the latest first.
std::vector<protocol::Block> blocks(Sql& sql);
/// Returns what it lifted. Lifting an address's block also lifts those of names at it.
std::optional<protocol::Block> lift_block(Sql& sql, std::int64_t id);

}  // namespace store
}  // namespace troupe::server
