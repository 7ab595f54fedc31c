// Where a server keeps its data, and how a command reaches it whether or not that server runs.
#pragma once

#include "server/serve/private_postgres.hpp"

namespace troupe::server {

struct Site {
  /// Absolute. Only `serve` needs it beside a `database`.
  std::filesystem::path data;
  /// Empty for a private PostgreSQL.
  std::string database;
  std::filesystem::path postgres_programs;
};

/// Makes the folder if it is missing, and keeps other servers out of it.
Result<platform::FileLock> lock_folder(const std::filesystem::path& data);

/// A database that can be connected to for as long as this lives.
struct Reached {
  std::optional<platform::FileLock> lock;
  std::unique_ptr<PrivatePostgres> postgres;
  std::string address;
};
/// The running server's database, or else the private one, started for the purpose. Creates none.
Result<Reached> reach_database(const Site& site);
/// Refuses a folder in which a server runs, and creates what is missing.
Result<Reached> take_database(const Site& site);

}  // namespace troupe::server
