#include "client/link/presence.hpp"

#include "protocol/awareness.hpp"
#include "protocol/message.hpp"

namespace troupe::client {

void Presence::set(std::string json) {
  changed_ |= json != json_;
  json_ = std::move(json);
}

Presence::Time Presence::next_due() const {
  Time due = sent_ + (changed_ ? shortest_gap : renewal);
  for (const auto& [client, heard] : others_) due = std::min(due, heard.at + lifetime);
  return due;
}

std::optional<Bytes> Presence::take_message(Time now) {
  if (now < sent_ + (changed_ ? shortest_gap : renewal)) return std::nullopt;
  sent_ = now;
  changed_ = false;
  const protocol::AwarenessState state{client_, ++clock_, json_};
  return protocol::encode(protocol::Awareness{protocol::encode_awareness({&state, 1})});
}

Result<PeerChanges> Presence::receive(ByteView states, Time now) {
  const auto decoded = protocol::decode_awareness(states);
  TROUPE_TRY(decoded);
  PeerChanges changes;
  for (const auto& state : *decoded) {
    if (state.client == client_) continue;
    if (const auto known = others_.find(state.client); known != others_.end() && known->second.json == state.json) {
      known->second.at = now;
    } else if (auto json = parse_json(state.json); json && json->is_object()) {
      others_[state.client] = {state.json, now};
      const Json* user = member(*json, "user");
      std::string name(user != nullptr ? text_at(*user, "name") : "");
      changes[state.client] = Peer{std::move(name), *std::move(json)};
    } else if (others_.erase(state.client) != 0) {
      changes[state.client] = std::nullopt;
    }
  }
  return changes;
}

PeerChanges Presence::expire(Time now) {
  PeerChanges changes;
  for (const auto& [client, heard] : others_) {
    if (now >= heard.at + lifetime) changes[client] = std::nullopt;
  }
  for (const auto& [client, gone] : changes) others_.erase(client);
  return changes;
}

PeerChanges Presence::disconnect() {
  changed_ = true;
  // The server announces our leaving with a clock one higher than ours, and the next state has to beat that.
  ++clock_;
  return expire(Time::max());
}

}  // namespace troupe::client
