// An array as a statement's parameter, in PostgreSQL's binary form, so that nothing in it is escaped or parsed.
#pragma once

#include "server/store/database.hpp"

namespace troupe::server {

class Array {
 public:
  /// The values are PostgreSQL's numbers for these types.
  enum class Of : std::uint8_t { bytea = 17, bigint = 20, text = 25 };
  explicit Array(Of type);

  void add(std::int64_t number);
  void add(ByteView bytes);
  /// Points into this Array. The statement must cast it, as in `$1::text[]`.
  Binary parameter();

 private:
  Bytes bytes_;
  std::uint32_t count_ = 0;
};

}  // namespace troupe::server
