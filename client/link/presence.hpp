// Who is there, and when to say that we are. No socket, and no clock of its own.
#pragma once

#include <chrono>

#include "client/link/status.hpp"
#include "core/base/bytes.hpp"

namespace troupe::client {

/// What changed, by client id; nothing for one who has left.
using PeerChanges = std::map<std::uint64_t, std::optional<Peer>>;

class Presence {
 public:
  using Time = std::chrono::steady_clock::time_point;
  static constexpr std::chrono::milliseconds shortest_gap{33};
  static constexpr std::chrono::seconds renewal{10};
  static constexpr std::chrono::seconds lifetime{30};

  explicit Presence(std::uint64_t client) : client_(client) {}

  /// Our own state, as JSON text.
  void set(std::string json);
  /// When `take_message` or `expire` next has something to do.
  Time next_due() const;
  /// The Awareness message to send now, if one is due.
  std::optional<Bytes> take_message(Time now);

  /// Takes the states of an Awareness message. One that only repeats itself is no change.
  Result<PeerChanges> receive(ByteView states, Time now);
  PeerChanges expire(Time now);
  /// Forgets everyone, and makes our own state due for the next connection.
  PeerChanges disconnect();

 private:
  struct Heard {
    std::string json;
    Time at;
  };
  std::uint64_t client_;
  std::uint64_t clock_ = 0;
  std::string json_ = "{}";
  bool changed_ = true;
  Time sent_;
  std::map<std::uint64_t, Heard> others_;
};

}  // namespace troupe::client
