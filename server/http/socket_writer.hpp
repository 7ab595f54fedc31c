// What a sync socket has yet to send, as the bytes for its next write.
#pragma once

#include "server/http/frames.hpp"
#include "server/sync/flow.hpp"

namespace troupe::server {

/// Small messages share a write. A large one goes in fragments, between which control frames can pass.
class SocketWriter {
 public:
  /// `opening` goes first, as it is.
  SocketWriter(Bytes opening, std::size_t queue_limit) : unsent_(std::move(opening)), outbox_(queue_limit) {}

  /// False if too much is waiting; see `Outbox::push`.
  [[nodiscard]] bool push(Frame frame, Delivery delivery);
  /// Goes ahead of the messages. It replaces one of its kind that is still waiting.
  void ping() { pings_ = true; }
  void pong(Bytes payload) { pong_ = std::move(payload); }
  /// The last frame, after what is queued. Only the first call counts.
  void close(Bytes payload);
  void drop_messages();

  /// Empty if there is nothing to send. It is good until this thread next calls any writer.
  ByteView next();
  /// Of what `next` gave. The rest comes again.
  void sent(ByteView given, std::size_t bytes);
  /// Whether the close frame has been sent.
  bool is_finished() const { return closed_ && unsent_.empty(); }
  /// How many messages have been completed since the last call.
  unsigned take_count() { return std::exchange(count_, 0); }

 private:
  /// False if there is no message to send.
  bool begin_frame(Bytes& out);

  Bytes unsent_;
  Outbox outbox_;
  Frame sending_;
  std::size_t offset_ = 0;
  /// Of the frame that has been begun, which nothing may interrupt.
  std::size_t frame_left_ = 0;
  std::optional<Bytes> pong_;
  std::optional<Bytes> close_;
  unsigned count_ = 0;
  bool pings_ = false;
  /// The rest of the message is dropped once that frame has ended.
  bool dropping_ = false;
  bool closed_ = false;
};

}  // namespace troupe::server
