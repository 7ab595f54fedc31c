// A file's bytes together with the hash that names them.
#pragma once

#include <memory>

#include "core/base/bytes.hpp"

namespace troupe::client {

struct HashedFile {
  /// Hashing a large file takes a while, so this may be done on any thread.
  explicit HashedFile(Bytes content)
      : hash(sha256(content)), bytes(std::make_shared<const Bytes>(std::move(content))) {}
  HashedFile(std::string known_hash, Bytes content)
      : hash(std::move(known_hash)), bytes(std::make_shared<const Bytes>(std::move(content))) {}

  std::string hash;
  std::shared_ptr<const Bytes> bytes;
};

}  // namespace troupe::client
