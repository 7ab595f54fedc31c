// The bytes of a cache or a journal: a line with the format's name and version, then checksummed frames.
#pragma once

#include <optional>
#include <vector>

#include "client/link/entry.hpp"
#include "core/base/result.hpp"
#include "protocol/role.hpp"

namespace troupe::client {

/// What a cache and its journal hold between them.
struct Stored {
  /// Whether `updates` add up to the whole project, rather than to changes of one that is missing.
  bool whole = false;
  /// Whether the first of them is the whole project by itself.
  bool starts_with_state = false;
  /// What the server has confirmed, in the order of arrival.
  std::vector<Bytes> updates;
  Entries entries;
  std::optional<protocol::Role> role;
};

namespace journal_format {

inline constexpr ByteView header = "troupe-journal 1\n";

/// The whole project.
Bytes state_frame(ByteView update);
Bytes update_frame(ByteView update);
/// Takes the place of an earlier entry with the same number.
Bytes entry_frame(const Entry& entry);
/// A whole file, with its header.
Bytes cache(ByteView state, std::span<const Bytes> later);
/// The entry with this number is confirmed.
Bytes settled_frame(std::uint64_t number);
Bytes role_frame(protocol::Role role);

struct Reading {
  /// Where the next frame belongs. What follows is a write that was cut short, or damage.
  std::size_t end = 0;
  /// Something that had been written in full was left out.
  bool damaged = false;
};

/// Adds every sound frame to `into`. Fails only for a file of another version, which must be left alone.
Result<Reading> read(ByteView bytes, Stored& into);

}  // namespace journal_format
}  // namespace troupe::client
