// Answers step 1 messages, without encoding the whole document again for every client that joins with nothing.
#pragma once

#include "server/sync/peer.hpp"
#include "server/sync/replica.hpp"

namespace troupe::server {

class JoinCache {
 public:
  /// Sends what a replica with the checked state vector `known` lacks. The last message is a step 2.
  void answer(const Peer& peer, const Replica& replica, ByteView known);

 private:
  /// The document as a step 2, and as it was then.
  Frame step2_;
  Bytes state_vector_;
  std::int64_t sequence_ = 0;
  /// The same bytes as a plain update, to go before what has changed since.
  Frame update_;
};

}  // namespace troupe::server
