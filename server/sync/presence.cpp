#include "server/sync/presence.hpp"

#include "core/base/json.hpp"
#include "protocol/lib0.hpp"

namespace troupe::server {
namespace {

using protocol::AwarenessState;

/// As long as stock clients keep a state that is not renewed.
constexpr std::chrono::seconds state_lifetime{30};
constexpr std::chrono::seconds agent_renewal{10};
constexpr std::chrono::minutes remembered{5};
constexpr std::size_t ids_a_peer = 16;
/// Leaves room to count on from any clock that a client sends.
constexpr std::uint64_t largest_clock = protocol::largest_number / 2;

/// Who is behind a state comes from the token, whatever the state itself says.
std::string stamped(JsonObject state, const Caller& caller) {
  Json& given = state["user"];
  JsonObject& user = given.is_object() ? given.get_object() : given.emplace_object();
  user["name"] = caller.name;
  user.erase("agent");
  user.erase("for");
  if (caller.agent) {
    user["agent"] = caller.agent->id.text();
    user["for"] = caller.agent->maker;
  }
  return to_text(Json(std::move(state)));
}

Frame awareness_frame(std::span<const AwarenessState> states) {
  return frame_of(protocol::Awareness{protocol::encode_awareness(states)});
}

}  // namespace

void Presence::receive(Peer& peer, ByteView states, Time now) {
  const auto decoded = protocol::decode_awareness(states);
  if (!decoded) return peer.refuse(protocol::refusal::malformed, decoded.error().message);
  for (const AwarenessState& state : *decoded) {
    if (peer.connection && may_write(peer, state)) write(peer, state, now);
  }
}

/// Stock clients send back every state that they are sent, and those must not count as their own.
bool Presence::may_write(const Peer& peer, const AwarenessState& state) const {
  if (state.clock > largest_clock) return false;
  const auto found = clients_.find(state.client);
  const Client* client = found == clients_.end() ? nullptr : &found->second;
  if (client != nullptr && client->owner == &peer) {
    return state.clock > client->own_clock || (state.left() && state.clock == client->own_clock);
  }
  if (state.left()) return false;
  const std::size_t claims = claims_.contains(&peer) ? claims_.at(&peer) : 0;
  if (client == nullptr) return claims < ids_a_peer;
  if (client->account != peer.member.caller.account || client->agent != peer.member.caller.agent_id()) return false;
  // A client that has reconnected, perhaps before its old socket was found dead.
  return state.clock > client->shown_clock ||
         (client->owner == nullptr && (claims == 0 || state.clock > client->own_clock));
}

void Presence::write(Peer& peer, const AwarenessState& state, Time now) {
  if (state.left()) {
    Client& client = clients_.at(state.client);
    client.own_clock = state.clock;
    return remove(state.client, client, now);
  }
  if (state.json.size() > state_limit_) {
    return peer.refuse(protocol::refusal::too_large,
                       fmt::format("A presence state may have at most {} bytes.", state_limit_));
  }
  Result<Json> json = parse_json(state.json);
  if (!json || !json->is_object())
    return peer.refuse(protocol::refusal::malformed, "A presence state must be a JSON object.");

  const auto [entry, fresh] = clients_.try_emplace(state.client);
  Client& client = entry->second;
  const bool claimed = client.owner != &peer;
  client = {.owner = &peer,
            .account = peer.member.caller.account,
            .agent = peer.member.caller.agent_id(),
            .json = stamped(std::move(json->get_object()), peer.member.caller),
            .own_clock = state.clock,
            .shown_clock = fresh ? state.clock : std::max(state.clock, client.shown_clock + 1),
            .heard = now};
  changed_.insert(state.client);
  if (!claimed) return;
  ++claims_[&peer];
  if (peer.member.troupe) return;
  // A stock client comes back with its old clock, which others ignore even if this server has never seen it. Told that
  // it has left, it objects at once with a higher one.
  const AwarenessState gone{.client = state.client, .clock = client.shown_clock + 1};
  peer.send(awareness_frame({&gone, 1}));
}

void Presence::remove(std::uint64_t id, Client& client, Time now) {
  client.owner = nullptr;
  client.json = "null";
  client.shown_clock = std::max(client.own_clock, client.shown_clock + 1);
  client.heard = now;
  changed_.insert(id);
}

void Presence::leave(const Peer& peer, Time now) {
  claims_.erase(&peer);
  for (auto& [id, client] : clients_) {
    if (client.owner == &peer) remove(id, client, now);
  }
}

void Presence::show_agent(const Caller& agent, const JsonObject& keys, Time until, Time now) {
  ShownAgent& shown = agents_[agent.agent_id()];
  // A new id each time, since clients remember the clock of one that has left, even across a restart.
  while (shown.client == 0) {
    const std::uint64_t id = std::stoull(sha256(random_text(16)).substr(0, 8), nullptr, 16);
    if (id != 0 && clients_.try_emplace(id, Client{.heard = now}).second) shown.client = id;
  }
  shown.caller = agent;
  shown.until = until;
  update_agent(agent.agent_id(), keys);
}

void Presence::update_agent(const protocol::AgentId& agent, const JsonObject& keys) {
  const auto found = agents_.find(agent);
  if (found == agents_.end()) return;
  for (const auto& [key, value] : keys) found->second.state[key] = value;
  publish(found->second);
}

void Presence::publish(const ShownAgent& agent) {
  Client& client = clients_.at(agent.client);
  client.json = stamped(agent.state, agent.caller);
  client.own_clock = ++client.shown_clock;
  changed_.insert(agent.client);
}

void Presence::drop_agents(const std::function<bool(const ShownAgent&)>& leaves, Time now) {
  std::erase_if(agents_, [&](const auto& entry) {
    const ShownAgent& agent = entry.second;
    if (!leaves(agent)) return false;
    remove(agent.client, clients_.at(agent.client), now);
    return true;
  });
}

void Presence::revise(const Rights& rights, Time now) {
  drop_agents(
      [&](const ShownAgent& agent) {
        return agent.caller.account == rights.account && !rights.agents.contains(agent.caller.agent_id());
      },
      now);
}

std::set<AccountId> Presence::makers() const {
  std::set<AccountId> accounts;
  for (const auto& [id, agent] : agents_) accounts.insert(agent.caller.account);
  return accounts;
}

std::vector<std::string> Presence::states() const {
  std::vector<std::string> states;
  for (const auto& [id, client] : clients_) {
    if (client.present()) states.push_back(client.json);
  }
  return states;
}

void Presence::expire(Time now) {
  drop_agents([&](const ShownAgent& agent) { return now >= agent.until || agent.caller.agent->expired(); }, now);
  for (const auto& [id, agent] : agents_) {
    Client& client = clients_.at(agent.client);
    if (now - client.heard < agent_renewal) continue;
    client.heard = now;
    publish(agent);
  }
  std::erase_if(clients_, [&](const auto& entry) {
    return !entry.second.present() && now - entry.second.heard > remembered && !changed_.contains(entry.first);
  });
  for (auto& [id, client] : clients_) {
    if (client.owner != nullptr && now - client.heard > state_lifetime) remove(id, client, now);
  }
}

/// A stock client would take its own state with a higher clock for news, so `peer` gets its own clocks back.
Frame Presence::frame_for(const Peer* peer, const std::set<std::uint64_t>& ids) const {
  std::vector<AwarenessState> states;
  for (const std::uint64_t id : ids) {
    const Client& client = clients_.at(id);
    states.push_back(
        {id, peer != nullptr && client.owner == peer ? client.own_clock : client.shown_clock, client.json});
  }
  return awareness_frame(states);
}

void Presence::send_everyone(const Peer& peer) const {
  std::set<std::uint64_t> ids;
  for (const auto& [id, client] : clients_) {
    if (client.present()) ids.insert(id);
  }
  peer.send(frame_for(&peer, ids), Delivery::droppable);
}

void Presence::broadcast(std::span<const std::shared_ptr<Peer>> peers) {
  std::set<const Peer*> behind;
  for (const std::uint64_t id : changed_) {
    const Client& client = clients_.at(id);
    if (client.own_clock != client.shown_clock) behind.insert(client.owner);
  }
  const Frame shared = frame_for(nullptr, changed_);
  for (const auto& peer : peers) {
    if (peer->greeted)
      peer->send(behind.contains(peer.get()) ? frame_for(peer.get(), changed_) : shared, Delivery::droppable);
  }
  changed_.clear();
}

}  // namespace troupe::server
