// All of Troupe's tables as a whole: reading them out for a backup, and filling them from one.
#pragma once

#include "core/base/json.hpp"
#include "server/store/database.hpp"

namespace troupe::server::store {

/// The database at one moment, while others go on writing.
class Dump {
 public:
  explicit Dump(Sql& sql);

  /// `{"version", "tables": [{"name", "columns"}], "sequences": {name: value}}`
  Result<Json> outline();
  /// One of the outline's tables, in PostgreSQL's binary COPY format.
  void read(const Json& table, const std::function<void(ByteView)>& take);

 private:
  Sql& sql_;
  std::optional<Transaction> transaction_;
};

/// Replaces Troupe's tables with those of a Dump, and brings them up to this version. `next` gives the pieces of each
/// table in turn, with an empty one after each. The caller holds the server lock, and has a transaction open.
Result<> replace_tables(Sql& sql, const Json& outline, const std::function<Bytes()>& next);

}  // namespace troupe::server::store
