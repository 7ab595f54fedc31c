// Presence as Yjs awareness: one JSON state a client, with a clock that orders its versions.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/base/bytes.hpp"
#include "core/base/result.hpp"

namespace troupe::protocol {

/// A client raises `clock` with each state that it sends, and repeats its state every 15 seconds: one that is silent
/// for 30 is dropped. The server sets `user.name` in every state to the account's name, and echoes it to the sender.
struct AwarenessState {
  std::uint64_t client = 0;
  std::uint64_t clock = 0;
  /// A JSON object as text, or "null" for a client that has left.
  std::string json = "null";

  bool left() const { return json == "null"; }
  friend bool operator==(const AwarenessState&, const AwarenessState&) = default;
};

/// The `states` of an Awareness message.
Bytes encode_awareness(std::span<const AwarenessState> states);
/// Does not parse the JSON.
Result<std::vector<AwarenessState>> decode_awareness(ByteView states);

}  // namespace troupe::protocol
