// Who is in a project now: the awareness states of its clients, relayed in batches and never stored.
#pragma once

#include <functional>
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

  /// Shows an agent that has no socket until `until`, with `keys` laid over those that it showed before.
  void show_agent(const Caller& agent, const JsonObject& keys, Time until, Time now);
  /// The same for one that is already shown, and else nothing: it may have been paused meanwhile.
  void update_agent(const protocol::AgentId& agent, const JsonObject& keys);
  /// Drops those of the account's agents that may no longer work.
  void revise(const Rights& rights, Time now);
  void drop_all_agents(Time now) {
    drop_agents([](const ShownAgent& /*agent*/) { return true; }, now);
  }
  /// Of the agents that are shown.
  std::set<AccountId> makers() const;
  bool has_agents() const { return !agents_.empty(); }

  /// Everyone's state, as JSON text.
  std::vector<std::string> states() const;
  void send_everyone(const Peer& peer) const;
  bool changed() const { return !changed_.empty(); }
  /// One message with every state that changed, so that the sends grow with the peers and not with their square.
  void broadcast(std::span<const std::shared_ptr<Peer>> peers);

 private:
  struct Client {
    /// Null once it has left, and for an agent with no socket.
    const Peer* owner = nullptr;
    /// With no account, the state is the server's own, and no peer can take it over.
    AccountId account{};
    protocol::AgentId agent;
    std::string json = "null";
    /// The last clock that it sent, and the last that others were sent. The second is ahead where a client came back
    /// with a clock that others have already seen.
    std::uint64_t own_clock = 0;
    std::uint64_t shown_clock = 0;
    Time heard;

    bool present() const { return json != "null"; }
  };
  struct ShownAgent {
    Caller caller;
    std::uint64_t client = 0;
    JsonObject state;
    Time until;
  };

  bool may_write(const Peer& peer, const protocol::AwarenessState& state) const;
  void write(Peer& peer, const protocol::AwarenessState& state, Time now);
  void remove(std::uint64_t id, Client& client, Time now);
  void publish(const ShownAgent& agent);
  void drop_agents(const std::function<bool(const ShownAgent&)>& leaves, Time now);
  Frame frame_for(const Peer* peer, const std::set<std::uint64_t>& ids) const;

  std::size_t state_limit_;
  std::unordered_map<std::uint64_t, Client> clients_;
  /// How many client ids each peer has taken.
  std::unordered_map<const Peer*, std::size_t> claims_;
  std::map<protocol::AgentId, ShownAgent> agents_;
  std::set<std::uint64_t> changed_;
};

}  // namespace troupe::server
