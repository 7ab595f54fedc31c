#include "server/sync/join_cache.hpp"

#include "server/base/long_work.hpp"

namespace troupe::server {

void JoinCache::answer(const Peer& peer, const Replica& replica, ByteView known) {
  constexpr std::size_t worth_patching = std::size_t{256} * 1024;
  constexpr ByteView nothing{"\0", 1};
  if (known == nothing && step2_ && sequence_ == replica.sequence) return peer.send(step2_);
  const LongWork long_work(replica.bytes());
  if (known != nothing) return peer.send(protocol::Step2{replica.document.encode(known)});

  if (step2_ && step2_->size() >= worth_patching) {
    const Bytes since = replica.document.encode(state_vector_);
    if (since.size() < step2_->size() / 4) {
      if (!update_) update_ = frame_of(protocol::Update{std::get<protocol::Step2>(*protocol::decode(*step2_)).update});
      peer.send(update_);
      return peer.send(protocol::Step2{since});
    }
  }
  step2_ = frame_of(protocol::Step2{replica.document.encode()});
  state_vector_ = replica.document.state_vector();
  sequence_ = replica.sequence;
  update_ = nullptr;
  peer.send(step2_);
}

}  // namespace troupe::server
