// A CSV file of accounts to make, and the file of passwords that goes back.
#pragma once

#include "core/base/bytes.hpp"
#include "protocol/accounts.hpp"

namespace troupe::server {

struct Roster {
  struct Person {
    std::int64_t line = 0;
    std::string name;
    /// Empty to have one made up.
    std::string password;
    bool admin = false;
    std::optional<std::int64_t> quota_bytes;
    std::optional<protocol::Role> role;
  };

  /// Those whose names are good.
  std::vector<Person> people;
  /// None of them repeats a password.
  std::vector<protocol::Enrolment::Fault> problems;
  std::vector<std::string> warnings;
};

/// Fails only if the file as a whole cannot be read. Without `has_project`, a column of roles is ignored.
Result<Roster> read_roster(ByteView csv, bool has_project);

std::string passwords_csv(const std::vector<protocol::Enrolment::Entry>& entries);

}  // namespace troupe::server
