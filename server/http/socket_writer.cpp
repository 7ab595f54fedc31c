#include "server/http/socket_writer.hpp"

namespace troupe::server {

using frames::Opcode;

bool SocketWriter::push(Frame frame, Delivery delivery) {
  if (sending_ || !outbox_.is_empty()) return outbox_.push(std::move(frame), delivery);
  // Most messages find none waiting. Passing the queue by, they touch less memory.
  sending_ = std::move(frame);
  offset_ = 0;
  return true;
}

void SocketWriter::close(Bytes payload) {
  if (!close_) close_ = std::move(payload);
}

void SocketWriter::drop_messages() {
  dropping_ = frame_left_ > 0;
  if (!dropping_) sending_ = nullptr;
  while (outbox_.pop()) {
  }
}

bool SocketWriter::begin_frame(Bytes& out) {
  // A client must copy fragments together, and a control frame waits for one no longer than for the socket's buffer.
  constexpr std::size_t fragment_bytes = std::size_t{4} * 1024 * 1024;
  if (!sending_) {
    sending_ = outbox_.pop();
    offset_ = 0;
  }
  if (!sending_) {
    closed_ = close_.has_value();
    if (close_) frames::append(out, Opcode::close, true, *close_);
    return false;
  }
  const std::size_t left = sending_->size() - offset_;
  frame_left_ = std::min(left, fragment_bytes);
  frames::append_header(out, offset_ == 0 ? Opcode::binary : Opcode::continuation, frame_left_ == left, frame_left_);
  return true;
}

ByteView SocketWriter::next() {
  constexpr std::size_t piece_bytes = std::size_t{256} * 1024;
  if (!unsent_.empty() || closed_) return unsent_;
  thread_local Bytes out;
  out.clear();
  if (frame_left_ == 0) {
    if (std::exchange(pings_, false)) frames::append(out, Opcode::ping, true, {});
    if (const auto payload = std::exchange(pong_, std::nullopt)) frames::append(out, Opcode::pong, true, *payload);
  }
  while (out.size() < piece_bytes && (frame_left_ > 0 || begin_frame(out))) {
    const ByteView piece = ByteView(*sending_).substr(offset_, std::min(frame_left_, piece_bytes));
    out += piece;
    offset_ += piece.size();
    frame_left_ -= piece.size();
    if (frame_left_ > 0) break;
    const bool whole = offset_ == sending_->size();
    if (whole) ++count_;
    if (std::exchange(dropping_, false) || whole) sending_ = nullptr;
    if (pings_ || pong_) break;
  }
  return out;
}

void SocketWriter::sent(ByteView given, std::size_t bytes) { Bytes(given.substr(bytes)).swap(unsent_); }

}  // namespace troupe::server
