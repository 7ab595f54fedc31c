// A piece of this person's work that the server has not confirmed yet.
#pragma once

#include <cstdint>
#include <map>
#include <memory>

#include "core/base/bytes.hpp"

namespace troupe::client {

/// An edit, or a file to upload.
struct Entry {
  /// Gives the order in which they must reach the server.
  std::uint64_t number = 0;
  Bytes update;
  /// The edit's Change, as JSON.
  std::string change;
  /// The hash of a file.
  std::string file;

  bool is_file() const { return !file.empty(); }
};

using SharedEntry = std::shared_ptr<const Entry>;
/// By number.
using Entries = std::map<std::uint64_t, SharedEntry>;

}  // namespace troupe::client
