// Who is in a project now: the awareness states of its clients, relayed in batches and never stored.
#pragma once

#include <span>
#include <unordered_map>

#include "protocol/awareness.hpp"
#include "server/base/settings.hpp"
#include "server/sync/peer.hpp"

namespace troupe::server {

class Presence {
 public:
  explicit Presence(std::size_t state_limit) : state_limit_(state_limit) {}

  /// Refuses the peer if `states` is malformed or one is too large.
  void receive(Peer& peer, ByteView states, Time now);
  void leave(const Peer& peer, Time now);
  /// Drops the states that were not renewed, and in time forgets those who left.
  void expire(Time now);

  void send_everyone(const Peer& peer) const;
  bool changed() const { return !changed_.empty(); }
  /// One message with every state that changed, so that the sends grow with the peers and not with their square.
  void broadcast(std::span<const std::shared_ptr<Peer>> peers);

 private:
  struct Client {
    /// Null once it has left.
    const Peer* owner = nullptr;
    AccountId account{};
    std::string json = "null";
    /// The last clock that it sent, and the last that others were sent. The second is ahead where a client came back
    /// with a clock that others have already seen.
    std::uint64_t own_clock = 0;
    std::uint64_t shown_clock = 0;
    Time heard;
  };

  bool may_write(const Peer& peer, const protocol::AwarenessState& state) const;
  void write(Peer& peer, const protocol::AwarenessState& state, Time now);
  void remove(std::uint64_t id, Client& client, Time now);
  Frame frame_for(const Peer* peer, const std::set<std::uint64_t>& ids) const;

  std::size_t state_limit_;
  std::unordered_map<std::uint64_t, Client> clients_;
  /// How many client ids each peer has taken.
  std::unordered_map<const Peer*, std::size_t> claims_;
  std::set<std::uint64_t> changed_;
};

}  // namespace troupe::server
