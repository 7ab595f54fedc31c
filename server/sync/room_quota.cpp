// How a Room learns whether its keeper has room for what waits.
#include <utility>

#include "server/sync/room.hpp"

namespace troupe::server {
namespace {

constexpr Duration reservation_retry = std::chrono::milliseconds(250);

/// Troupe's own clients try again by themselves. A stock client sends what it holds only when it joins.
bool waits_for_room(const Peer& peer) { return peer.wanted_bytes != 0 && !peer.member.troupe; }

}  // namespace

void Room::look_for_room(Time now) {
  if (allowance_.stale(now) && std::ranges::any_of(peers_, [](const auto& peer) { return waits_for_room(*peer); }))
    measure();
}

void Room::measure() {
  if (std::exchange(measuring_, true)) return;
  allowance_.measuring();
  host_.measure();
}

void Room::measured(std::optional<Measure> measure) {
  const bool known = measure.has_value();
  measuring_ = awaiting_measure_ = false;
  allowance_.measured(std::move(measure), host_.now());
  for (const auto& peer : peers_) {
    if (known && waits_for_room(*peer) && allowance_.check(2 * peer->wanted_bytes))
      peer->close(protocol::CloseCode::rejoin, "There is room again. Join again.");
  }
  plan_wake();
}

void Room::reserve(std::size_t bytes) {
  reserving_ = bytes;
  holds_reservation_ = false;
  host_.reserve(replica_->sequence, bytes);
}

void Room::reserved(std::optional<Fit> fit) {
  const bool wanted = std::exchange(reserving_, std::nullopt) != 0U;
  holds_reservation_ = wanted && fit && *fit;
  if (!fit) next_reservation_ = host_.now() + reservation_retry;
  if (wanted && awaits_turn()) waiting_.front().turn = std::move(fit);
  plan_wake();
}

}  // namespace troupe::server
