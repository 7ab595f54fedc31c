// Holding back whoever guesses passwords or invitation codes. The counts are in the database, so a restart keeps them.
#pragma once

#include "server/base/settings.hpp"
#include "server/store/attempts.hpp"

namespace troupe::server {

/// What an IP address is counted as: itself, or for IPv6 its /64, all of which one machine can use.
std::string network_of(std::string_view address);
/// What a name is counted as, whatever its letter case.
std::string name_key(std::string_view name);

/// One try at a secret.
struct Guess {
  std::string address;
  /// As typed. An invitation's code has none, and counts against its address alone.
  std::optional<std::string> name;
  /// The account's own name, if there is such an account.
  std::string account;
};

/// Seconds until such a guess is taken again; zero if it is now.
std::int64_t seconds_to_wait(Sql& sql, const Guess& guess);

/// Counts a guess once it is known whether it was right, and audits a wrong password and a new block. Guesses from one
/// address are settled one by one, so those that were checked side by side gain nothing: if this returns seconds to
/// wait, the guess came too late and its result must not be told. Opens a transaction.
std::int64_t settle(Sql& sql, const Guess& guess, bool right, const Settings& settings);

}  // namespace troupe::server
