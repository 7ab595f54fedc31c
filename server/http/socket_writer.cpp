#include "server/http/socket_writer.hpp"

namespace troupe::server {

using frames::Opcode;

void SocketWriter::close(Bytes payload) {
  if (!close_) close_ = std::move(payload);
}

void SocketWriter::drop_messages() {
  sending_ = nullptr;
  while (outbox_.pop()) {
  }
}

ByteView SocketWriter::next() {
  constexpr std::size_t piece_bytes = std::size_t{256} * 1024;
  if (!unsent_.empty() || closed_) return unsent_;
  thread_local Bytes out;
  out.clear();
  if (std::exchange(pings_, false)) frames::append(out, Opcode::ping, true, {});
  if (const auto payload = std::exchange(pong_, std::nullopt)) frames::append(out, Opcode::pong, true, *payload);
  while (out.size() < piece_bytes) {
    if (!sending_) {
      sending_ = outbox_.pop();
      offset_ = 0;
    }
    if (!sending_) {
      closed_ = close_.has_value();
      if (close_) frames::append(out, Opcode::close, true, *close_);
      break;
    }
    const ByteView piece = ByteView(*sending_).substr(offset_, piece_bytes);
    const bool last = offset_ + piece.size() == sending_->size();
    frames::append(out, offset_ == 0 ? Opcode::binary : Opcode::continuation, last, piece);
    offset_ += piece.size();
    if (!last) break;
    sending_ = nullptr;
    ++count_;
  }
  return out;
}

void SocketWriter::sent(ByteView given, std::size_t bytes) { Bytes(given.substr(bytes)).swap(unsent_); }

}  // namespace troupe::server
